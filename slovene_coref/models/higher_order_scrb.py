from dataclasses import replace
from typing import Any

from allennlp.common import Lazy
from allennlp.data import TextFieldTensors, Vocabulary
from allennlp.models import Model
from allennlp.modules import TextFieldEmbedder
from torch import Tensor

from slovene_coref.models.higher_order import HigherOrder
from slovene_coref.models.sentence_advisers import JointAdviser, SentenceAdviser
from slovene_coref.modules.sentence_advice import SentenceAdvice
from slovene_coref.text.tokens import Tokens
from slovene_coref.training.sentence_links import check_sentences


@Model.register("higher_order_scrb")
class HigherOrderScrb(HigherOrder):
    """`higher_order`, told which sentences mention the same entity (Le et al. 2019).

    # Parameters

    scrb : Where that comes from: `joint` (the default), `feature` or `oracle`.
        All other keys are those of `higher_order`.
    """

    def __init__(
        self,
        vocab: Vocabulary,
        text_field_embedder: TextFieldEmbedder,
        scrb: Lazy[SentenceAdviser] | None = None,
        **kwargs: Any,
    ) -> None:
        width = text_field_embedder.get_output_dim()
        adviser = scrb.construct(input_dim=width) if scrb else JointAdviser(width)
        super().__init__(vocab, text_field_embedder, advice_dim=adviser.get_output_dim(), **kwargs)
        self.adviser = adviser

    def forward(self, text: TextFieldTensors, tokens: list[Tokens]) -> dict[str, Any]:
        check_sentences(tokens)
        prepared = [t.of_document(self.adviser.prepare(t.document)) for t in tokens]
        output = super().forward(text, prepared)
        if "document" in output:  # without what the adviser added
            answers = zip(output["document"], tokens, strict=True)
            output["document"] = [replace(a, extra=t.document.extra) for a, t in answers]
        return output

    def advise(self, embeddings: Tensor, tokens: Tokens) -> SentenceAdvice:
        return self.adviser(embeddings, tokens)
