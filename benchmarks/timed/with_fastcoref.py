"""There is no Slovene F-coref, so this is its shape, 6 x 768, on XLM-R's vocabulary, untrained."""

from tempfile import TemporaryDirectory

import spacy
from fastcoref import FCoref
from fastcoref.coref_models.modeling_fcoref import FCorefModel
from stopwatch import print_seconds
from transformers import AutoConfig, AutoTokenizer

ENCODER = "FacebookAI/xlm-roberta-base"

config = AutoConfig.from_pretrained(ENCODER, num_hidden_layers=6)
config.coref_head = {
    "max_span_length": 30,
    "top_lambda": 0.25,
    "ffnn_size": 1024,
    "dropout_prob": 0.3,
    "max_segment_len": 512,
}
with TemporaryDirectory() as folder:
    FCorefModel(config).save_pretrained(folder)
    AutoTokenizer.from_pretrained(ENCODER).save_pretrained(folder)
    model = FCoref(folder, device="cpu", nlp=spacy.blank("sl"), enable_progress_bar=False)
    print_seconds(model.predict)
