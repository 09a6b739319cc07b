"""What the spelling of a mention says about the entity that it names."""

import re
from functools import lru_cache
from typing import NamedTuple

# Slovene case endings, after the possessive suffix that turns Novak into Novakov.
_ENDING = re.compile(r"(?<=...)(?:j?[oe]v)?j?(?:ega|emu|ima|imi|ama|ami|[eio]m|[ai]h|[aeiou])?$")
# The same for Russian: Иванов, Ивановым; Россия, России.
_RUSSIAN_ENDING = re.compile(
    r"(?<=...)(?:[ое]в)?[иь]?(?:[ое]го|[ое]му|[аяыи]ми|[аяыи]х|[аяоеёыи]м|[аеиоуыюя]?[аеёиоуыюяй])?$"
)
# The e that inflection drops: Kranjec, Kranjca; Peter, Petra.
_FLEETING_E = re.compile(r"(?<=..[^aeiou])e(?=[cklnr]$)")


class Spelling(NamedTuple):
    """Sets that are compared one by one between two mentions."""

    text: frozenset[str]
    stem_sequence: frozenset[str]
    first_stem: frozenset[str]
    last_stem: frozenset[str]
    stems: frozenset[str]
    name_stems: frozenset[str]
    trigrams: frozenset[str]
    name_trigrams: frozenset[str]
    acronyms: frozenset[str]


@lru_cache(maxsize=1 << 12)
def spell(forms: tuple[str, ...]) -> Spelling:
    words = [form for form in forms if form[:1].isalnum()] or list(forms)
    names = [word for word in words if not word.islower()]
    stems = [stem(word) for word in words]
    return Spelling(
        text=frozenset([" ".join(words).lower()]),
        stem_sequence=frozenset([" ".join(stems)]),
        first_stem=frozenset(stems[:1]),
        last_stem=frozenset(stems[-1:]),
        stems=frozenset(stems),
        name_stems=frozenset(map(stem, names)),
        trigrams=frozenset().union(*map(_trigrams, words)),
        name_trigrams=frozenset().union(*map(_trigrams, names)),
        acronyms=_acronyms(words),
    )


@lru_cache(maxsize=1 << 14)
def stem(word: str) -> str:
    ending = _RUSSIAN_ENDING if "а" <= word[-1:].lower() <= "ё" else _ENDING
    return _FLEETING_E.sub("", ending.sub("", word.lower(), count=1))


@lru_cache(maxsize=1 << 12)
def _trigrams(word: str) -> frozenset[str]:
    marked = "^" + stem(word)
    return frozenset(marked[i : i + 3] for i in range(max(1, len(marked) - 2)))


def _acronyms(words: list[str]) -> frozenset[str]:
    """The words that may be acronyms, and the acronyms that the words may have."""
    written = {word.lower() for word in words if len(word) <= 6 and not word[1:].islower()}
    initials = {
        "".join(word[:1].lower() for word in words if len(word) > shortest) for shortest in (0, 2)
    }
    if len(words) == 1 and len(words[0]) <= 6:
        written.add(words[0].lower())  # Sova, Desus
    return frozenset(acronym for acronym in written | initials if len(acronym) > 1)
