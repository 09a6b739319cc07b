import random
import textwrap
import unicodedata

import pytest

from slovene_coref import InputError
from slovene_coref.text.segmentation import MAX_CHARACTERS, segment
from slovene_coref.text.sentences import find_sentences


def sentences(text):
    document = segment(text)
    words = [word.text for word in document.words]
    return [" ".join(words[start:end]) for start, end in document.sentences]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Ana je prišla. Vidim jo.", ["Ana je prišla .", "Vidim jo ."]),
        ("Dr. J. Novak pride 3. Marca ne.", ["Dr. J. Novak pride 3. Marca ne ."]),
        ("Bilo je leta 2007. Nato ne.", ["Bilo je leta 2007.", "Nato ne ."]),
        ("»Pridem.« Nato je šel.", ["» Pridem . «", "Nato je šel ."]),
        ('"Pridem." "Prav."', ['" Pridem . "', '" Prav . "']),
        ("»Kdo?« je vprašal.", ["» Kdo ? « je vprašal ."]),
        ("Nova šola\nŽupan jo je včeraj odprl.", ["Nova šola", "Župan jo je včeraj odprl ."]),
        ("Ana je prišla\nVidim jo", ["Ana je prišla", "Vidim jo"]),
        ("Šolo je odprl\nžupan Kranja.", ["Šolo je odprl župan Kranja ."]),
        ("", []),
        (" \r\n\x00", []),
    ],
)
def test_sentences(text, expected):
    assert sentences(text) == expected


def test_wrapping_a_paragraph_changes_no_sentence(fixtures):
    paragraph = (fixtures / "novica.txt").read_text("utf-8").split("\n\n")[1]
    for width in range(30, 130):
        wrapped = textwrap.fill(paragraph, width, initial_indent="  ", subsequent_indent="  ")
        assert sentences(wrapped) == sentences(paragraph)


def test_decomposed_letters_and_soft_hyphens_stay_inside_their_words():
    words = [unicodedata.normalize("NFD", "Kovač"), ",", "Ljub\xadljana", "."]
    assert [word.text for word in segment("{}{} {}{}".format(*words)).words] == words


def test_a_mention_is_never_cut():
    forms = ["Skupina", "Hura", "!", "Gremo", "je", "tu", ".", "Res", "."]
    assert find_sentences(forms) == ((0, 3), (3, 7), (7, 9))
    assert find_sentences(forms, keep_whole=[(0, 4)]) == ((0, 7), (7, 9))


@pytest.mark.parametrize("seed", range(20))
def test_offsets_are_exact_and_no_letter_is_lost(seed):
    alphabet = [*"abČž12 .,-!\"»«'\n\r\t\xa0\xad\u030c\u200b\u200d\x00\x1b😀", "&amp;", "dr."]
    text = "".join(random.Random(seed).choices(alphabet, k=300))
    document = segment(text)
    assert all(text[word.start : word.end] == word.text for word in document.words)
    letters = "".join(word.text for word in document.words)
    assert list(filter(str.isalnum, letters)) == list(filter(str.isalnum, text))
    covered = [index for start, end in document.sentences for index in range(start, end)]
    assert covered == list(range(len(document.words)))


def test_the_length_limit():
    assert len(segment("a" * MAX_CHARACTERS).words) == 1
    with pytest.raises(InputError, match="10,000,000 characters"):
        segment("a" * (MAX_CHARACTERS + 1))
