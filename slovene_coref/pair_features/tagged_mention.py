from typing import NamedTuple, Self
from unicodedata import normalize

from slovene_coref.document import Document, Mention, Word
from slovene_coref.formats.grammar import morphology, part_of_speech

_NOUNS = ("NOUN", "PROPN")
_PRONOUNS = ("PRON", "DET")


class TaggedMention(NamedTuple):
    """What a feature may know of a mention. Text is in lower case, and unknown values are None."""

    start: int  # in words
    end: int
    sentence: int
    text: str
    lemmas: tuple[str, ...]
    gender: str | None
    number: str | None
    has_noun: bool
    is_pronoun: bool
    is_reflexive: bool
    next_word: str

    @classmethod
    def of(cls, mention: Mention, document: Document) -> Self:
        start, end = mention.word_start, mention.word_end
        words = document.words[start:end]
        nouns = [word for word in words if part_of_speech(word.tags) in _NOUNS]
        # A noun decides. In "je dejal", the auxiliary has the number and the participle the gender.
        deciding = nouns[:1] or words
        return cls(
            start,
            end,
            document.sentence_of(start),
            text=" ".join(_folded(word.text) for word in words),
            lemmas=tuple(_folded(word.tags.lemma or word.text) for word in words),
            gender=next(filter(None, (_of_referent(word, "Gender") for word in deciding)), None),
            number=next(filter(None, (_of_referent(word, "Number") for word in deciding)), None),
            has_noun=bool(nouns),
            is_pronoun=all(part_of_speech(word.tags) in _PRONOUNS for word in words),
            is_reflexive="Reflex" in morphology(words[0].tags),
            next_word=document.words[end].text if end < len(document.words) else "",
        )


def _of_referent(word: Word, feature: str) -> str | None:
    """A possessive such as "njegova" agrees with the thing owned, but refers to the owner."""
    features = morphology(word.tags)
    is_possessive = "Poss" in features or "Reflex" in features
    return features.get(f"{feature}[psor]" if is_possessive else feature)


def _folded(text: str) -> str:
    return normalize("NFC", text).lower()
