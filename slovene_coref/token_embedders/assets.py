"""An encoder's tokenizer and configuration, which a run keeps so that its archive needs no hub."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from slovene_coref.errors import InputError


def asset_folder(serialization_dir: str | None, model_name: str) -> Path | None:
    if serialization_dir is None:
        return None
    return Path(serialization_dir, "assets", re.sub(r"\W+", "-", model_name).strip("-")[-100:])


@contextmanager
def loading_encoder(model_name: str) -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError) as error:
        raise InputError(f"cannot load the encoder {model_name!r}: {error}") from None
