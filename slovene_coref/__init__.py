"""Coreference resolution for Slovene."""

from typing import TYPE_CHECKING

from slovene_coref.document import Chain, Document, Mention, Tags, Word
from slovene_coref.errors import InputError

if TYPE_CHECKING:
    from slovene_coref.runtime.resolver import Resolver

__all__ = ["Chain", "Document", "InputError", "Mention", "Resolver", "Tags", "Word"]
__version__ = "0.1.0"


def __getattr__(name: str) -> object:
    if name == "Resolver":  # on demand, so that reading and scoring do not wait for the runtime
        from slovene_coref.runtime.resolver import Resolver

        return Resolver
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
