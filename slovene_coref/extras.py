"""Optional dependencies."""

from importlib.util import find_spec

from slovene_coref.errors import InputError

_MODULES = {
    "train": ("allennlp",),
    "plot": ("matplotlib",),
    "serve": ("fastapi", "uvicorn"),
    "spacy": ("spacy",),
    "stanza": ("stanza",),
    "ray": ("ray", "pyarrow"),
}


def require_extra(extra: str, purpose: str) -> None:
    if not all(map(find_spec, _MODULES[extra])):
        allennlp = "./packaging/allennlp " if extra == "train" else ""
        raise InputError(
            f"{purpose} needs the {extra} extra. In a checkout of slovene-coref, run: "
            f'pip install {allennlp}".[{extra}]"'
        )
