"""MULTEXT-East tags for Slovene, in its English letters (`Ncfsn`) or Slovene ones (`Sozei`).

The two share letters with other meanings: `S` is a preposition or a noun, `s` singular or neuter,
and `m` masculine or plural. So a tag's alphabet is told by its whole shape.
"""

import re
from functools import lru_cache

# The Slovene letters of each position over the English ones, as far as coreference needs them.
_GENDER, _NUMBER, _PERSON = ("mzs", "mfn"), ("edm", "sdp"), ("pdt", "123")
_CASE = ("irdtmo", "ngdali")
_SLOVENE: dict[str, tuple[str, *tuple[tuple[str, str], ...]]] = {
    "S[ol][mzs].*": ("N", ("ol", "cp"), _GENDER, _NUMBER, _CASE),
    "G[gp].*": (
        "V",
        ("gp", "ma"),
        ("dnv", "epb"),
        ("nmdspgv", "nuprfcm"),
        _PERSON,
        _NUMBER,
        _GENDER,
    ),
    "P[psd][nps].*": ("A", ("psd", "gsp"), ("nps", "pcs"), _GENDER, _NUMBER, _CASE),
    "Z[a-z].*": (
        "P",
        ("oskzpcvnl", "psdrxgqiz"),
        _PERSON,
        _GENDER,
        _NUMBER,
        _CASE,
        _NUMBER,
        _GENDER,
    ),
    "K[arb].*": ("M", ("arb", "drl"), ("gvzd", "cops"), _GENDER, _NUMBER, _CASE),
    "V[pd]": ("C", ("pd", "cs")),
    "D[irdtmo]": ("S", _CASE),
    "N[a-z]?": ("X",),
    "L": ("Q",),
    "M": ("I",),
    "O": ("Y",),
    "U": ("Z",),
}

# Where each kind of word has its features, which have the names and values of UD.
_POSITIONS = {
    "N": {2: "Gender", 3: "Number"},
    "V": {5: "Number", 6: "Gender"},
    "A": {3: "Gender", 4: "Number"},
    "P": {3: "Gender", 4: "Number", 6: "Number[psor]", 7: "Gender[psor]"},
    "M": {3: "Gender", 4: "Number"},
}
_VALUES = {"m": "Masc", "f": "Fem", "n": "Neut", "s": "Sing", "d": "Dual", "p": "Plur"}
_CASE_POSITIONS = {"N": 4, "A": 5}
_CASES = {"n": "Nom", "g": "Gen", "d": "Dat", "a": "Acc", "l": "Loc", "i": "Ins"}


@lru_cache(maxsize=1 << 12)
def in_english(tag: str) -> str:
    """A Slovene tag's positions that are listed above, in English. Other tags are unchanged."""
    tag = tag.removeprefix("mte:")
    for shape, (category, *positions) in _SLOVENE.items():
        if re.fullmatch(shape, tag):
            letters = zip(tag[1:], positions, strict=False)
            return category + "".join(
                letter.translate(str.maketrans(*position)) for letter, position in letters
            )
    return tag


def features(tag: str) -> dict[str, str]:
    tag = in_english(tag)
    found = {
        name: _VALUES[tag[place]]
        for place, name in _POSITIONS.get(tag[:1], {}).items()
        if tag[place : place + 1] in _VALUES
    }
    if (place := _CASE_POSITIONS.get(tag[:1])) and tag[place : place + 1] in _CASES:
        found["Case"] = _CASES[tag[place]]
    if tag.startswith("Px"):
        found["Reflex"] = "Yes"
    if tag.startswith(("Ps", "As")):
        found["Poss"] = "Yes"
    return found
