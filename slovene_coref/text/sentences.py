"""Sentence boundaries in a list of words."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

import regex
from reldi_tokeniser.tokeniser import abbrevs

from slovene_coref.document import Span

_NEVER_LAST = abbrevs["sl"]["N"]  # "dr.", "npr." and the like
_INITIAL_OR_ORDINAL = regex.compile(r"(\p{L}\p{M}*|\d\d?)\.")
_CLOSING = frozenset("«”’‘“)]")
_EITHER_WAY = frozenset("\"'")
_OPENING = frozenset("»„‚([-–—") | _EITHER_WAY


def find_sentences(
    forms: Sequence[str], breaks: Iterable[int] = (), keep_whole: Iterable[Span] = ()
) -> tuple[Span, ...]:
    """Ranges of words. A sentence starts at each of `breaks`, and inside none of `keep_whole`."""
    breaks = set(breaks)
    starts = {0, len(forms), *breaks}
    quote_is_open = False
    for index, form in enumerate(forms):
        quote_is_open = (quote_is_open and index not in breaks) ^ (form in _EITHER_WAY)
        if _can_end_sentence(forms, index):
            start = index + 1
            closing = _CLOSING | _EITHER_WAY if quote_is_open else _CLOSING
            while start < len(forms) and start not in breaks and forms[start] in closing:
                start, closing = start + 1, _CLOSING
            first = next((word for word in forms[start : start + 3] if word not in _OPENING), "")
            if first[:1].isupper() or (first[:1].isdigit() and len(form) == 1):
                starts.add(start)
    starts -= {inside for start, end in keep_whole for inside in range(start + 1, end)}
    return tuple(pairwise(sorted(starts)))


def _can_end_sentence(forms: Sequence[str], index: int) -> bool:
    form = forms[index]
    if not form.endswith((".", "!", "?", "…")):
        return False
    if form == "." and index > 0:  # some corpora set an abbreviation's full stop apart
        form = forms[index - 1] + form
    return form.lower() not in _NEVER_LAST and not _INITIAL_OR_ORDINAL.fullmatch(form)
