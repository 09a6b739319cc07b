import shutil

import pytest
import torch

from slovene_coref.errors import InputError
from slovene_coref.token_embedders.elmo_coref import ElmoCoref

FIRST, SECOND = ["Ana", "je", "prišla", "."], ["Vidim", "jo", "."]


def elmo(**options):
    return ElmoCoref("fixtures/elmo", lstm_size=3, **options).eval()


def test_vectors_depend_on_neither_earlier_calls_nor_the_batch(embed_words):
    embedder = elmo()
    (alone,) = embed_words(embedder, FIRST)
    _, none, batched = embed_words(embedder, SECOND * 40, [], FIRST)
    assert torch.equal(alone, batched)
    assert none.shape == (0, 6)


@pytest.mark.parametrize(
    ("options", "is_alone"),
    [({}, True), ({"by_sentence": False}, False), ({"by_sentence": False, "max_words": 4}, True)],
)
def test_context_ends_with_the_segment(embed_words, options, is_alone):
    both, second = embed_words(elmo(**options), FIRST + SECOND, SECOND)
    assert torch.allclose(both[4:], second, atol=1e-6) == is_alone


def test_a_long_word_keeps_its_ending(embed_words):
    first, second = embed_words(elmo(), ["č" * 40 + "ega"], ["č" * 40 + "imi"])
    assert not torch.equal(first, second)


def test_frozen_elmo_still_learns_its_mix():
    tuned = [name for name, p in elmo(trainable=False).elmo.named_parameters() if p.requires_grad]
    assert len(tuned) == 4  # three layers and a scale
    assert all(name.startswith("scalar_mix") for name in tuned)


def test_a_run_keeps_the_files_of_a_tarball(tmp_path):
    tarball = shutil.make_archive(tmp_path / "slovenian-elmo", "gztar", "fixtures", "elmo")
    ElmoCoref(tarball, serialization_dir=str(tmp_path / "run"))
    (tmp_path / "slovenian-elmo.tar.gz").unlink()
    assert ElmoCoref(tarball, 5, serialization_dir=str(tmp_path / "run")).get_output_dim() == 10


def test_a_folder_without_elmo_gets_a_message(tmp_path):
    with pytest.raises(InputError, match=r"needs one file named \*options.json"):
        ElmoCoref(str(tmp_path))
