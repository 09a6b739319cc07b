"""Coreference resolution for Slovene."""

from slovene_coref.document import Chain, Document, Mention, Tags, Word
from slovene_coref.errors import InputError

__all__ = ["Chain", "Document", "InputError", "Mention", "Tags", "Word"]
__version__ = "0.1.0"
