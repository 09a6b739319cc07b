from typing import Any

from allennlp.data import TextFieldTensors, Vocabulary
from allennlp.models import Model
from allennlp.modules import TextFieldEmbedder
from torch import Tensor, nn

from slovene_coref.document import Chain
from slovene_coref.linking.network import Settings
from slovene_coref.linking.pipeline import find_chains
from slovene_coref.models.coref_model import CorefModel
from slovene_coref.modules.linking_heads import LinkingHeads
from slovene_coref.modules.precision import Precision
from slovene_coref.text.tokens import Tokens
from slovene_coref.training.linking_loss import linking_loss
from slovene_coref.training.teacher import Teacher


@Model.register("detect_and_link")
class DetectAndLink(CorefModel):
    """Finds mentions in one pass of the encoder, links only those, and types and names the chains.

    # Parameters

    token_dim, span_dim : The widths of a token's state and of a span's vector.
    entity_types, mention_threshold, name_threshold, new_chain_weight, singletons :
        See `linking.network.Settings`.
    link_weight : The weight of linking in the loss, against that of finding mentions.
    teacher : The archive of a larger model with the same widths. This one starts from its heads,
        learns to produce its token states, and takes its chains for unannotated documents.
    imitation_weight : The weight of the squared error from the teacher's states.
    """

    detects_mentions = True

    def __init__(
        self,
        vocab: Vocabulary,
        text_field_embedder: TextFieldEmbedder,
        token_dim: int = 384,
        span_dim: int = 256,
        dropout: float = 0.2,
        entity_types: list[str] | None = None,
        mention_threshold: float = Settings.mention_threshold,
        name_threshold: float = Settings.name_threshold,
        new_chain_weight: float = Settings.new_chain_weight,
        singletons: bool = Settings.singletons,
        link_weight: float = 1.0,
        teacher: str | None = None,
        imitation_weight: float = 2.0,
        precision: Precision = "auto",
        load_weights: bool = True,
        **kwargs: Any,
    ) -> None:
        super().__init__(vocab, text_field_embedder, **kwargs)
        types = tuple(entity_types or Settings.entity_types)
        self.settings = Settings(
            types, mention_threshold, name_threshold, new_chain_weight, singletons
        )
        self.projection = nn.Sequential(
            nn.Linear(text_field_embedder.get_output_dim(), token_dim, bias=False),
            nn.LayerNorm(token_dim),
        )
        self.dropout = nn.Dropout(dropout / 2)
        self.heads = LinkingHeads(token_dim, span_dim, len(types), dropout, precision)
        self.link_weight = link_weight
        self.imitation_weight = imitation_weight
        self.teacher = Teacher(teacher) if teacher and load_weights else None
        if self.teacher:
            self.heads.load_state_dict(self.teacher.model.heads.state_dict())

    @property
    def learns_from_raw_text(self) -> bool:
        return self.teacher is not None

    def embed(self, text: TextFieldTensors, tokens: list[Tokens]) -> list[Tensor]:
        return [self.projection(embeddings) for embeddings in super().embed(text, tokens)]

    def loss(self, embeddings: Tensor, tokens: Tokens) -> Tensor:
        loss = embeddings.new_zeros(())
        if self.teacher and self.training:
            target, tokens = self.teacher.lesson(tokens, embeddings.device)
            loss = self.imitation_weight * nn.functional.mse_loss(embeddings, target)
        states, types = self.dropout(embeddings), self.settings.entity_types
        return loss + linking_loss(self.heads, states, tokens, types, self.link_weight)

    def find_chains(self, embeddings: Tensor, tokens: Tokens) -> list[Chain]:
        token_logits = self.heads.token_tagger(embeddings).numpy(force=True)
        states = embeddings.numpy(force=True)
        return find_chains(tokens, states, token_logits, self.heads, self.settings)
