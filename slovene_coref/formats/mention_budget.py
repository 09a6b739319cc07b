"""A limit on what reading one document's mentions may cost."""

from slovene_coref.document import Document, Mention
from slovene_coref.errors import TooLarge

MAX_COVER = 100  # times the text
MIN_CHARACTERS = 1_000_000


class MentionBudget:
    """Each mention copies its text, so a small file of long mentions could fill the memory."""

    def __init__(self, document: Document) -> None:
        self._left = max(MAX_COVER * len(document.text), MIN_CHARACTERS)

    def __call__(self, mention: Mention) -> Mention:
        self._left -= len(mention.text) * (1 + len(mention.gaps))
        if self._left < 0:
            raise TooLarge(f"a document's mentions may cover its text {MAX_COVER} times over")
        return mention
