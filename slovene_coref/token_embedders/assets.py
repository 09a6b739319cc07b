"""What an embedder needs beside its weights. A run keeps it, so its archive loads offline."""

import re
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path

from allennlp.common.file_utils import FileLock, cached_path
from allennlp.common.util import is_distributed

from slovene_coref.errors import InputError


@contextmanager
def asset_folder(serialization_dir: str | None, model_name: str) -> Iterator[Path | None]:
    """The workers of a distributed run take turns, so none reads what another is still writing."""
    if serialization_dir is None:
        yield None
        return
    with FileLock(Path(serialization_dir, ".assets.lock")) if is_distributed() else nullcontext():
        yield Path(serialization_dir, "assets", re.sub(r"\W+", "-", model_name).strip("-")[-100:])


def local_path(location: str) -> Path:
    """A file or folder, downloaded once if it is a URL."""
    try:
        return Path(cached_path(location))
    except OSError as error:
        reason = f"the download failed: {error}" if "://" in location else "no such file or folder"
        raise InputError(reason, location) from None


@contextmanager
def loading_encoder(model_name: str) -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError) as error:
        raise InputError(f"cannot load the encoder {model_name!r}: {error}") from None
