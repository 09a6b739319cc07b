import pytest
from tokenizers import Tokenizer

from slovene_coref import InputError
from slovene_coref.export.vocabulary import trim_vocabulary


def load(name):
    return Tokenizer.from_file(f"fixtures/encoders/{name}/tokenizer.json")


def test_seen_words_keep_their_pieces_and_unseen_ones_are_spelt_out():
    whole = load("xlmr")
    trimmed, kept = trim_vocabulary(whole, ["Eva", "Mlakar"], size=85)
    assert trimmed.get_vocab_size() == len(kept) == 85
    assert [kept[id] for id in trimmed.encode("Mlakar").ids] == whole.encode("Mlakar").ids
    assert "".join(trimmed.encode("Župan", add_special_tokens=False).tokens) == "▁Župan"
    assert trimmed.token_to_id("<unk>") not in trimmed.encode("Župan Vidmar").ids


def test_what_cannot_be_trimmed():
    with pytest.raises(InputError, match="the letters alone"):
        trim_vocabulary(load("xlmr"), [], size=10)
    with pytest.raises(InputError, match="unigram"):
        trim_vocabulary(load("bert"), [], size=100)
