"""The ways in which `higher_order_scrb` hears what sentences share an entity."""

import shutil
from dataclasses import replace
from pathlib import Path

import numpy as np
from allennlp.common import Registrable
from allennlp.common.checks import ConfigurationError
from numpy.typing import NDArray
from torch import Tensor, nn

from slovene_coref.document import Document
from slovene_coref.errors import InputError
from slovene_coref.modules.sentence_advice import SentenceAdvice
from slovene_coref.modules.sentence_linker import SentenceLinker
from slovene_coref.predictors.archives import open_archive
from slovene_coref.predictors.coref_predictor import CorefPredictor
from slovene_coref.text.tokens import Tokens
from slovene_coref.token_embedders.assets import local_path
from slovene_coref.training.sentence_links import SENTENCE_LINKS, link_loss, noisy_links


class SentenceAdviser(nn.Module, Registrable):
    def get_output_dim(self) -> int:
        """The width of the advice's features."""
        return 0

    def prepare(self, document: Document) -> Document:
        """Sees a document before its gold chains are hidden, and may add to its `extra`."""
        return document

    def forward(self, embeddings: Tensor, tokens: Tokens) -> SentenceAdvice:
        raise NotImplementedError


@SentenceAdviser.register("joint")
class JointAdviser(SentenceAdviser):
    """SCRb trains with the model, on the same embeddings.

    # Parameters

    hidden_size, feature_size, positive_weight, product, dropout : As for `scrb`.
    loss_weight : The weight of SCRb's own loss.
    fused_size : With 0, `f(s_i, s_j)` is added to the antecedent score, as in the paper. That moves
        all pairs from two sentences alike. Otherwise equation 5 has this many outputs, `f` among
        them, and the pair scorer weighs them together with the two mentions.
    """

    def __init__(
        self,
        input_dim: int,
        hidden_size: int = 64,
        feature_size: int = 20,
        positive_weight: float = 2.0,
        product: bool = False,
        dropout: float = 0.1,
        loss_weight: float = 0.1,
        fused_size: int = 0,
    ) -> None:
        super().__init__()
        self.linker = SentenceLinker(
            input_dim, hidden_size, feature_size, dropout, product, outputs=fused_size or 1
        )
        self.positive_weight = positive_weight
        self.loss_weight = loss_weight
        self.fused_size = fused_size

    def get_output_dim(self) -> int:
        return self.fused_size

    def forward(self, embeddings: Tensor, tokens: Tokens) -> SentenceAdvice:
        # Shape: (sentences, sentences, outputs)
        outputs = self.linker(embeddings, tokens)
        logits, loss = outputs[..., 0], outputs.new_zeros(())
        if tokens.document.annotated:
            loss = self.loss_weight * link_loss(logits, tokens.document, self.positive_weight)
        if self.fused_size:
            return SentenceAdvice(features=outputs, loss=loss)
        return SentenceAdvice(scores=logits, loss=loss)


class MatrixAdviser(SentenceAdviser):
    """Probabilities from outside the model become a feature, between two learnt vectors."""

    def __init__(self, feature_size: int) -> None:
        super().__init__()
        self.extremes = nn.Embedding(2, feature_size)

    def get_output_dim(self) -> int:
        return self.extremes.embedding_dim

    def matrix(self, document: Document) -> NDArray[np.float32]:
        raise NotImplementedError

    def prepare(self, document: Document) -> Document:
        return replace(document, extra={SENTENCE_LINKS: self.matrix(document)})

    def forward(self, embeddings: Tensor, tokens: Tokens) -> SentenceAdvice:
        probabilities = embeddings.new_tensor(tokens.document.extra[SENTENCE_LINKS])
        unlinked, linked = self.extremes.weight
        return SentenceAdvice(features=unlinked.lerp(linked, probabilities[..., None]))


@SentenceAdviser.register("feature")
class TrainedAdviser(MatrixAdviser):
    """The probabilities of a trained `scrb`, which reads each training document once.

    # Parameters

    archive : The `scrb` archive. A run keeps a copy, so that its own archive is complete.
    """

    def __init__(
        self, archive: str, feature_size: int = 20, serialization_dir: str | None = None
    ) -> None:
        super().__init__(feature_size)
        copy = Path(serialization_dir, "assets", "scrb.tar.gz") if serialization_dir else None
        path = copy if copy and copy.exists() else local_path(archive)
        # A predictor is no torch module, so its weights stay out of the optimizer and checkpoints.
        self._predictor = _scrb_predictor(path)
        if copy and path != copy:
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, copy)
        self._matrices: dict[tuple[object, ...], NDArray[np.float32]] = {}

    def matrix(self, document: Document) -> NDArray[np.float32]:
        key = document.words, document.sentences
        if key in self._matrices:
            return self._matrices[key]
        self._predictor._model.to(self.extremes.weight.device)
        (answer,) = self._predictor.resolve([document.without_chains()])
        matrix = np.array(answer.extra[SENTENCE_LINKS], dtype=np.float32)
        if self.training:
            self._matrices[key] = matrix
        return matrix


@SentenceAdviser.register("oracle")
class OracleAdviser(MatrixAdviser):
    """The gold matrix (Le et al. 2019, Table 2). It reads the answers, so it only shows a bound.

    # Parameters

    noise : The share of the pairs of sentences that are flipped, in training and after.
    """

    def __init__(self, noise: float = 0.0, feature_size: int = 20) -> None:
        super().__init__(feature_size)
        if not 0 <= noise <= 1:
            raise ConfigurationError(f"'noise' is a share between 0 and 1, not {noise}")
        self.noise = noise

    def matrix(self, document: Document) -> NDArray[np.float32]:
        if not document.annotated:
            raise document.error("has no 'clusters', and an oracle model reads the answers")
        return noisy_links(document, self.noise).astype(np.float32)


def _scrb_predictor(path: Path) -> CorefPredictor:
    if path.is_dir():
        raise InputError("'archive' must be a file: a run's model.tar.gz", str(path))
    archive = open_archive(path)
    if (kind := archive.config["model"].get("type")) != "scrb":
        raise InputError(f"'archive' must hold a 'scrb' model, not {kind!r}", str(path))
    return CorefPredictor(archive.model, archive.validation_dataset_reader)
