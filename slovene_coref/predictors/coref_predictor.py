from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Self

import torch
from allennlp.data import Instance
from allennlp.predictors import Predictor

from slovene_coref.document import Document
from slovene_coref.errors import InputError
from slovene_coref.formats import jsonl
from slovene_coref.formats.jsonl import JsonObject
from slovene_coref.predictors.archives import open_archive
from slovene_coref.runtime.devices import gpu_index


@Predictor.register("slovene_coref")
class CorefPredictor(Predictor):
    """Reads and writes the objects of the `jsonl` format."""

    @classmethod
    def load(
        cls, archive_file: Path, threads: int | None = None, device: str | None = None
    ) -> Self:
        """An archive's predictor, by default on a GPU if there is one. `threads` limits torch."""
        if threads:
            torch.set_num_threads(threads)
        archive = open_archive(archive_file, cuda_device=_cuda_device(device))
        return cls(archive.model, archive.validation_dataset_reader)

    def resolve(self, documents: Iterable[Document]) -> Iterator[Document]:
        for document in documents:
            yield from self._resolve([self._dataset_reader.text_to_instance(document)])

    def load_line(self, line: str) -> JsonObject:
        return jsonl.parse(line)

    def dump_line(self, outputs: JsonObject) -> str:
        return jsonl.dump(outputs)

    def predict_instance(self, instance: Instance) -> JsonObject:
        return self.predict_batch_instance([instance])[0]

    def predict_batch_instance(self, instances: list[Instance]) -> list[JsonObject]:
        return [jsonl.to_json(document) for document in self._resolve(instances)]

    def _json_to_instance(self, json_dict: JsonObject) -> Instance:
        return self._dataset_reader.text_to_instance(jsonl.from_json(json_dict))

    def _resolve(self, instances: list[Instance]) -> list[Document]:
        for instance in instances:
            self._dataset_reader.apply_token_indexers(instance)
        return [output["document"] for output in self._model.forward_on_instances(instances)]


def _cuda_device(device: str | None) -> int:
    """AllenNLP's number for a device."""
    gpus = torch.cuda.device_count() if torch.cuda.is_available() else 0
    gpu = gpu_index(device or ("cuda" if gpus else "cpu"))
    if gpu is not None and gpu >= gpus:
        raise InputError(f"there is no {device}: torch {torch.__version__} finds {gpus} GPUs")
    return -1 if gpu is None else gpu
