import unicodedata

import pytest

from slovene_coref.text.segmentation import segment


def sentences(text):
    document = segment(text)
    assert all(text[word.start : word.end] == word.text for word in document.words)
    return [[word.text for word in document.words[slice(*span)]] for span in document.sentences]


@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_russian_keeps_its_hyphens_and_abbreviations(form):
    text = "Новый дом\r\n\r\nКто-то жил на ул. Мира, т.е. рядом. Он уехал."
    expected = ["Новый дом", "Кто-то жил на ул . Мира , т . е . рядом .", "Он уехал ."]
    found = sentences(unicodedata.normalize(form, text))
    assert [unicodedata.normalize("NFC", " ".join(words)) for words in found] == expected


def test_a_russian_word_does_not_make_a_slovene_text_russian():
    assert sentences("To je dejal dr. Novak (Новак).")[0][3] == "dr."
