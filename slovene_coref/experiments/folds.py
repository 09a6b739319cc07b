"""Dealing a config's corpus into folds, and the config that trains on some of them."""

import re
from collections import Counter
from collections.abc import Collection, Iterable
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple

from slovene_coref.errors import InputError
from slovene_coref.experiments.runs import Config, build_reader, validation_reader
from slovene_coref.formats.splits import without_split


class DocumentId(NamedTuple):
    corpus: str  # its name in a `combined` reader, and otherwise ""
    id: str


def deal(ids: Iterable[DocumentId], count: int, seed: int) -> list[list[DocumentId]]:
    """Folds of even size, the same for any order of `ids` and on any machine."""
    shuffled = sorted(ids, key=lambda name: sha256(f"{seed} {name.id}".encode()).digest())
    if len(shuffled) < count:
        raise InputError(f"{len(shuffled)} documents cannot fill {count} folds")
    return [shuffled[fold::count] for fold in range(count)]


class FoldedConfig:
    """A config whose corpus is split anew.

    Of several training corpora, those that the config also validates on are split, and the others
    are added to every fold's training data.
    """

    def __init__(self, config: Config) -> None:
        self.config = config
        self._training = _corpora(config["dataset_reader"], config["train_data_path"])
        validation = _corpora(
            validation_reader(config),
            config.get("validation_data_path") or config["train_data_path"],
        )
        scoring = {without_split(path): reader for reader, path in validation.values()}
        whole = {name: (r, without_split(path)) for name, (r, path) in self._training.items()}
        self._split = {
            name: (scoring[path], path) for name, (_, path) in whole.items() if path in scoring
        } or whole

    def document_ids(self) -> list[DocumentId]:
        ids = [
            DocumentId(name, document.id)
            for name, (reader, path) in self._split.items()
            for document in build_reader(reader).read_documents(path)
        ]
        for (_, id), count in Counter(ids).items():
            if count > 1 or not re.fullmatch(r"[^\s,]+", id):
                raise InputError(f"folds need distinct ids with no spaces or commas, not {id!r}")
        return ids

    def on(self, folder: Path, *splits: Collection[DocumentId]) -> tuple[Config, Any]:
        """The config for these train, dev and test documents, and the data path of the last."""
        folder.mkdir(parents=True, exist_ok=True)
        training, scoring = dict(self._training), {}
        for name, (reader, path) in self._split.items():
            file = folder.resolve() / f"{name or 'corpus'}_split.txt"
            lines = (",".join(id for corpus, id in split if corpus == name) for split in splits)
            file.write_text("".join(f"{line or ','}\n" for line in lines), "utf-8")
            training[name] = training[name][0] | {"split_file": str(file)}, f"{path}#train"
            scoring[name] = reader | {"split_file": str(file)}, path

        config = dict(self.config)
        config["dataset_reader"], config["train_data_path"] = _joined(training)
        config["validation_dataset_reader"], dev = _joined(scoring, "#dev")
        config["validation_data_path"] = dev if splits[1] else None
        return config, _joined(scoring, "#test")[1]


def _corpora(reader: Config, path: Any) -> dict[str, tuple[Config, str]]:
    if reader["type"] != "combined":
        return {"": (reader, path)}
    return {name: (inner, path[name]) for name, inner in reader["readers"].items()}


def _joined(corpora: dict[str, tuple[Config, str]], split: str = "") -> tuple[Config, Any]:
    readers = {name: reader for name, (reader, _) in corpora.items()}
    paths = {name: path + split for name, (_, path) in corpora.items()}
    if len(corpora) == 1:
        (name,) = corpora
        return readers[name], paths[name]
    return {"type": "combined", "readers": readers}, paths
