from collections.abc import Iterator
from typing import Any

from allennlp.common.checks import ConfigurationError
from allennlp.data import DatasetReader, Instance

from slovene_coref.document import Document


@DatasetReader.register("combined")
class CombinedReader(DatasetReader):
    """Several corpora as one. The data path maps the names of `readers` to their paths.

    All instances are indexed as the first reader indexes its own.
    """

    def __init__(self, readers: dict[str, DatasetReader], **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.readers = readers
        self._first = next(iter(readers.values()))

    def text_to_instance(self, document: Document) -> Instance:
        return self._first.text_to_instance(document)

    def apply_token_indexers(self, instance: Instance) -> None:
        self._first.apply_token_indexers(instance)

    def _read(self, file_path: dict[str, str]) -> Iterator[Instance]:
        if set(file_path) != set(self.readers):
            raise ConfigurationError(f"expected a path for each of {list(self.readers)}")
        for name, reader in self.readers.items():
            yield from reader._read(file_path[name])
