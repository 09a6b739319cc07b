import unicodedata

import pytest

from slovene_coref import Document
from slovene_coref.text.segmentation import segment
from slovene_coref.text.tokens import Tokens

CORPUS_STYLE = "Nova šola . Šef NLB - ja dr . Kovač pravi : Stane 1,2 milijona ."


@pytest.mark.parametrize(
    "text",
    [
        CORPUS_STYLE,
        "Nova šola\n\nŠef NLB-ja dr. Kovač pravi: »Stane 1,2 milijona.«",
        'Nova šola\r\nŠef NLB‑ja dr.\xa0Kovač pravi: "Stane 1,2 milijona ..."',
        "Nova šo\xadla...\nŠef NLB–ja dr. Kovač 👍🏽 pravi:\x07 „Stane 1,2 milijona.“",
        unicodedata.normalize("NFD", "Nova šola. Šef NLB-ja dr. Kovač pravi: Stane 1,2 milijona…"),
    ],
)
def test_typography_does_not_reach_the_network(text):
    assert " ".join(Tokens.of(segment(text), "senticoref").forms) == CORPUS_STYLE


def test_a_mention_can_end_inside_a_word():
    document = Document.from_sentences([["Šef", "NLB-ja", "molči"]])
    tokens = Tokens.of(document, "senticoref")
    mention = tokens.mention_of(1, 2)
    assert (mention.text, mention.word_start, mention.word_end) == ("NLB", 1, 2)
    assert tokens.span_of(mention) == (1, 2)
    assert tokens.span_of(document.mention_of_words(1, 2)) == (1, 4)


@pytest.mark.parametrize("words", [["Ana", "😀"], ["😀", "Ana"], ["😀"]])
def test_a_mention_of_unread_characters_still_finds_a_token(words):
    document = Document.from_sentences([words])
    index = words.index("😀")
    mention = document.mention_of_words(index, index + 1)
    assert Tokens.of(document, "senticoref").span_of(mention) == (0, 1)
