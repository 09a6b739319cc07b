"""One run, from inside a program: train a config, and predict a corpus with its archive."""

import json
import logging
import os
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from pathlib import Path
from typing import Any

from allennlp.commands.train import train_model
from allennlp.common import Params
from allennlp.common.checks import ConfigurationError
from allennlp.common.params import parse_overrides
from allennlp.common.util import import_module_and_submodules
from allennlp.data import DatasetReader

from slovene_coref.document import Document
from slovene_coref.errors import InputError
from slovene_coref.predictors.archives import open_archive

Config = dict[str, Any]


def read_config(path: Path, *overrides: str, variables: dict[str, str] | None = None) -> Config:
    import_module_and_submodules("slovene_coref")
    try:
        changes = {key: value for text in overrides for key, value in parse_overrides(text).items()}
        return Params.from_file(path, changes, variables).as_dict(quiet=True)
    except (ConfigurationError, RuntimeError, ValueError) as error:
        raise InputError(str(error), str(path)) from None


def build_reader(reader: Config, folder: Path | None = None) -> DatasetReader:
    with _as_input_error():
        return DatasetReader.from_params(_params(reader), serialization_dir=folder and str(folder))


def validation_reader(config: Config) -> Config:
    return config.get("validation_dataset_reader") or config["dataset_reader"]


def train(config: Config, folder: Path) -> Path:
    """Train quietly, in place of what `folder` holds, and return the archive. See its out.log."""
    root = logging.getLogger()
    handlers, level = root.handlers[:], root.level
    try:
        with (
            Path(os.devnull).open("w") as nowhere,
            redirect_stdout(nowhere),
            redirect_stderr(nowhere),
            _as_input_error(),
        ):
            train_model(_params(config), str(folder), force=True, include_package=["slovene_coref"])
    finally:
        root.handlers, root.level = handlers, level
    return folder / "model.tar.gz"


def predict(archive: Path, config: Config, path: Any) -> Iterator[tuple[Document, Document]]:
    """Each document at `path`, as `config` reads it for validation: annotated, and predicted."""
    model = open_archive(archive).model.eval()
    for instance in build_reader(validation_reader(config), archive.parent).read(path):
        yield instance["tokens"].metadata.document, model.forward_on_instance(instance)["document"]


@contextmanager
def _as_input_error() -> Iterator[None]:
    try:
        yield
    except ConfigurationError as error:
        raise InputError(str(error)) from None


def _params(config: Config) -> Params:
    """AllenNLP empties what it reads, so it gets a copy in which no two keys share a value."""
    return Params(json.loads(json.dumps(config)))
