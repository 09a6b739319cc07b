"""What to call a chain."""

import unicodedata
from collections.abc import Iterable

import regex

from slovene_coref.document import Span
from slovene_coref.linking.network import NAME, NOMINAL, NOMINATIVE, Floats
from slovene_coref.text.tokens import Tokens

_NO_PART_OF_A_NAME = regex.compile(r'[»«„“”"\p{Cf}\p{So}]|[^\P{Cc}\s]')


class Namer:
    def __init__(self, tokens: Tokens, token_logits: Floats) -> None:
        self._tokens = tokens
        self._nominal = token_logits[:, NOMINAL] > 0
        self._nominative = token_logits[:, NOMINATIVE] > 0
        # The entity type of the name that each token is part of, or -1.
        self.name_types = token_logits[:, NAME].argmax(axis=-1) - 1

    def name(self, spans: Iterable[Span], entity_type: int) -> str | None:
        """The fullest name in the nominative, or in any case, or else the best description.

        A chain of pronouns and verbs alone has no name.
        """
        spans = list(spans)
        options = [name for span in spans if (name := self._name_in(*span, entity_type))]
        options = options or [
            (start, end) for start, end in spans if self._nominal[start:end].any()
        ]
        if not options:
            return None
        text = self._tokens.mention_of(*max(options, key=self._merit)).text
        return " ".join(unicodedata.normalize("NFC", _NO_PART_OF_A_NAME.sub("", text)).split())

    def _merit(self, span: Span) -> tuple[bool, int, bool]:
        """The first word shows the case of `Banka Slovenije`, and the last that of `New York`."""
        start, end = span
        return self._nominative[start], end - start, self._nominative[end - 1]

    def _name_in(self, start: int, end: int, entity_type: int) -> Span | None:
        """The last name of this type in a mention: `Janez Novak` in `župan Janez Novak`."""
        if (self.name_types[start:end] >= 0).all():  # a bare name, even if tagged as another type
            return start, end
        while end > start and self.name_types[end - 1] != entity_type:
            end -= 1
        first = end
        while first > start and self.name_types[first - 1] == entity_type:
            first -= 1
        return (first, end) if first < end else None
