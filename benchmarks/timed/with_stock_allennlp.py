"""allennlp-models' SpanBERT recipe, on multilingual BERT, with an untrained head."""

from allennlp.common import Params
from allennlp.data import Vocabulary
from allennlp.data.token_indexers import PretrainedTransformerMismatchedIndexer
from allennlp.models import Model
from allennlp_models.coref.util import make_coref_instance
from stopwatch import print_seconds

from slovene_coref.formats.jsonl import to_json
from slovene_coref.text.segmentation import segment

ENCODER = {"model_name": "google-bert/bert-base-multilingual-cased", "max_length": 512}
WIDTH, FEATURES, MAX_SPAN_WIDTH = 768, 20, 30
SPAN = 3 * WIDTH + FEATURES


def feedforward(input_dim: int) -> dict[str, object]:
    return {"input_dim": input_dim, "num_layers": 2, "hidden_dims": 1500, "activations": "relu"}


def resolve(text: str) -> None:
    sentences = to_json(segment(text))["sentences"]
    model.forward_on_instance(make_coref_instance(sentences, indexers, MAX_SPAN_WIDTH))


indexers = {"tokens": PretrainedTransformerMismatchedIndexer(**ENCODER)}
embedder = {"type": "pretrained_transformer_mismatched", **ENCODER}
recipe = {
    "type": "coref",
    "text_field_embedder": {"token_embedders": {"tokens": embedder}},
    "context_layer": {"type": "pass_through", "input_dim": WIDTH},
    "mention_feedforward": feedforward(SPAN),
    "antecedent_feedforward": feedforward(3 * SPAN + FEATURES),
    "feature_size": FEATURES,
    "max_span_width": MAX_SPAN_WIDTH,
    "spans_per_word": 0.4,
    "max_antecedents": 50,
    "coarse_to_fine": True,
    "inference_order": 2,
}
model = Model.from_params(Params(recipe), vocab=Vocabulary()).eval()
print_seconds(lambda texts: list(map(resolve, texts)))
