"""Optional dependencies."""

from importlib.util import find_spec

from slovene_coref.errors import InputError


def require_train_extra(purpose: str) -> None:
    if find_spec("allennlp") is None:
        raise InputError(
            f"{purpose} needs the train extra. In a checkout of slovene-coref, run: "
            'pip install ./packaging/allennlp ".[train]"'
        )
