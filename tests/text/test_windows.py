import pickle
import random

import pytest
from tokenizers import Tokenizer

from slovene_coref import InputError
from slovene_coref.text.windows import MAX_TOKEN_PIECES, WindowCutter


@pytest.fixture(params=["bert", "xlmr"])
def tokenizer(request, fixtures):
    return Tokenizer.from_file(str(fixtures / "encoders" / request.param / "tokenizer.json"))


def pieces_by_token(windows):
    return [
        [id for id, owner in zip(*window, strict=True) if owner == number]
        for window in windows
        for number in range(1, max(window.owners) + 1)
    ]


@pytest.mark.parametrize("overlap", [0, 7])
@pytest.mark.parametrize("seed", range(5))
def test_each_token_lies_whole_in_one_window(tokenizer, overlap, seed):
    forms = random.Random(seed).choices(["Ana", "je", "knjižnico", ".", ",", "", "中"], k=200)
    cutter = WindowCutter(tokenizer, max_pieces=40, overlap=overlap)
    windows = list(cutter.cut(forms))
    assert all(len(window.piece_ids) <= 40 for window in windows)
    assert pieces_by_token(windows) == [pieces_by_token(cutter.cut([form]))[0] for form in forms]


def test_windows_end_with_a_sentence(tokenizer):
    windows = WindowCutter(tokenizer, max_pieces=16).cut(["Eva", "je", "v", "."] * 10)
    assert {max(window.owners) % 4 for window in windows} == {0}


def test_overlap_is_context_from_both_neighbours(tokenizer):
    _, middle, _ = WindowCutter(tokenizer, max_pieces=12, overlap=2).cut(["je"] * 15)
    assert middle.owners == [0, 0, 0, 1, 2, 3, 4, 5, 0, 0, 0]


def test_a_huge_word_is_read_by_its_ends(tokenizer):
    (pieces,) = pieces_by_token(WindowCutter(tokenizer, 256).cut(["a" * 60 + "z"]))
    assert len(pieces) == MAX_TOKEN_PIECES
    assert tokenizer.id_to_token(pieces[-1]).endswith("z")


def test_special_pieces_in_a_text_are_text(tokenizer):
    (window,) = WindowCutter(tokenizer, 64).cut(["[SEP]", "</s>"])
    assert window.piece_ids.count(window.piece_ids[-1]) == 1


def test_a_cutter_can_go_to_a_worker_process(tokenizer):
    cutter = WindowCutter(tokenizer, 16, 2)
    assert list(pickle.loads(pickle.dumps(cutter)).cut(["Eva"])) == list(cutter.cut(["Eva"]))


def test_an_overlap_that_fills_the_window_is_refused(tokenizer):
    with pytest.raises(InputError, match="no room"):
        WindowCutter(tokenizer, 16, 7)
