"""The files of an exported model."""

from pathlib import Path
from typing import Literal

import msgspec

from slovene_coref.errors import InputError
from slovene_coref.linking.network import Settings
from slovene_coref.text.tokens import TokenStyle

FORMAT_VERSION = 1

MANIFEST = "model.json"
TOKENIZER = "tokenizer.json"
ENCODER, SPAN_SCORER, PAIR_SCORER = "encoder.onnx", "span_scorer.onnx", "pair_scorer.onnx"
FILES = (MANIFEST, TOKENIZER, ENCODER, SPAN_SCORER, PAIR_SCORER)

Weights = Literal["int8", "float32"]


class _Versioned(msgspec.Struct):
    format_version: int


class Manifest(_Versioned):
    token_style: TokenStyle
    max_pieces: int
    overlap: int
    settings: Settings
    weights: Weights = "int8"


def read_manifest(folder: Path) -> Manifest:
    if missing := [name for name in FILES if not (folder / name).is_file()]:
        raise InputError(f"this is not an exported model: it has no {missing[0]}", str(folder))
    path = folder / MANIFEST
    try:
        version = msgspec.json.decode(path.read_bytes(), type=_Versioned).format_version
        if version != FORMAT_VERSION:
            raise InputError(f"format version {version} needs a newer slovene-coref", str(path))
        return msgspec.json.decode(path.read_bytes(), type=Manifest)
    except msgspec.DecodeError as error:
        raise InputError(str(error), str(path)) from None


def write_manifest(folder: Path, manifest: Manifest) -> None:
    (folder / MANIFEST).write_bytes(msgspec.json.format(msgspec.json.encode(manifest)) + b"\n")
