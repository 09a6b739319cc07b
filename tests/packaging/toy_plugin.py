"""A tiny AllenNLP plugin that uses what the patches provide."""

import json
from pathlib import Path

import numpy
import torch
from allennlp.data import DatasetReader, Instance
from allennlp.data.fields import MetadataField, TensorField
from allennlp.models import Model
from allennlp.predictors import Predictor


class ToyInputError(Exception):
    is_user_error = True


def remembered(serialization_dir, name):
    """Save an asset in the first run, and read it back in every run."""
    path = Path(serialization_dir, "assets", name)
    if not Path(serialization_dir, "vocabulary").exists():
        path.parent.mkdir(exist_ok=True)
        path.write_text(name)
    return path.read_text()


@DatasetReader.register("packaging_toy")
class ToyReader(DatasetReader):
    def __init__(self, **kwargs):
        super().__init__(**kwargs)
        self.asset = remembered(self.serialization_dir, "reader")

    def _read(self, file_path):
        for line in Path(file_path).read_text(encoding="utf-8").splitlines():
            yield self.text_to_instance(json.loads(line)["text"])

    def text_to_instance(self, text):
        if not text:
            raise ToyInputError("the text is empty")
        length = torch.tensor([float(len(text))])
        return Instance({"length": TensorField(length), "text": MetadataField(text)})


@Model.register("packaging_toy")
class ToyModel(Model):
    default_predictor = "packaging_toy"

    def __init__(self, vocab, load_weights: bool = True, **kwargs):
        super().__init__(vocab, **kwargs)
        self.asset = remembered(self.serialization_dir, "model")
        self.load_weights = load_weights
        self.projection = torch.nn.Linear(1, 1)

    def forward(self, length, text):
        return {"loss": self.projection(length).square().mean(), "text": text}

    def get_metrics(self, reset=False):
        return {"f1": numpy.float64(0.5), "recall": numpy.float32(0.25)}


@Predictor.register("packaging_toy")
class ToyPredictor(Predictor):
    def _json_to_instance(self, json_dict):
        print("chatter")
        return self._dataset_reader.text_to_instance(json_dict["text"])

    def dump_line(self, outputs):
        return super().dump_line({"text": outputs["text"]})


def experiment(data_path):
    return {
        "dataset_reader": {"type": "packaging_toy"},
        "train_data_path": str(data_path),
        "validation_data_path": str(data_path),
        "model": {"type": "packaging_toy"},
        "data_loader": {"batch_size": 2},
        "trainer": {
            "num_epochs": 2,
            "cuda_device": -1,
            "validation_metric": "+f1",
            "optimizer": {"type": "huggingface_adamw", "parameter_groups": [[["bias"], {}]]},
            "learning_rate_scheduler": {"type": "reduce_on_plateau", "mode": "max"},
        },
    }
