from dataclasses import replace
from itertools import combinations, islice

import numpy as np
import pytest

from slovene_coref.document import Document, Tags
from slovene_coref.formats.corpus import CorpusReader
from slovene_coref.pair_features.pair_feature import PairFeature
from slovene_coref.pair_features.standard import TABLE_3
from slovene_coref.pair_features.tagged_mention import TaggedMention

SENTENCES = [
    "Janez/Janez/Npmsn Novak/Novak/Npmsn ,/,/Z župan/župan/Ncmsn ,/,/Z hvali/hvaliti/Vmpr3s"
    " sebe/se/Px---a",
    "Janeza/Janez/Npmsay Novaka/Novak/Npmsay in/in/Cc njegovi/njegov/Ps3fdnsm hčeri/hči/Ncfda"
    " je/biti/Va-r3s-n videla/videti/Vmbp-sf",
    "Vidim/videti/Vmbr1s ga/on/Pp3msa--y ,/,/Z jo/on/Pp3fsa--y",
]
SPANS = {
    "Janez Novak": (0, 2), "župan": (3, 4), "sebe": (6, 7), "Janeza Novaka": (7, 9),
    "Janeza": (7, 8), "Novaka": (8, 9), "njegovi": (10, 11), "njegovi hčeri": (10, 12),
    "je videla": (12, 14), "ga": (15, 16), "jo": (17, 18),
}  # fmt: skip


def mention(name):
    rows = [[word.split("/") for word in sentence.split()] for sentence in SENTENCES]
    document = Document.from_sentences([[form for form, *_ in row] for row in rows])
    tags = [Tags(lemma=lemma, xpos=xpos) for row in rows for _, lemma, xpos in row]
    words = tuple(word._replace(tags=tag) for word, tag in zip(document.words, tags, strict=True))
    document = replace(document, words=words)
    return TaggedMention.of(document.mention_of_words(*SPANS[name]), document)


@pytest.mark.parametrize(
    ("feature", "earlier", "later", "expected"),
    [
        ("string_match", "Janez Novak", "Janeza Novaka", [1]),
        ("string_match", "ga", "jo", [0]),
        ("same_sentence", "Janez Novak", "sebe", [1]),
        ("same_sentence", "sebe", "Janeza", [0]),
        ("same_gender", "Janez Novak", "njegovi", [1, 0]),
        ("same_gender", "Janez Novak", "njegovi hčeri", [0, 1]),
        ("same_gender", "je videla", "jo", [1, 0]),
        ("same_gender", "župan", "sebe", [0, 0]),
        ("same_number", "njegovi hčeri", "je videla", [0, 1]),
        ("is_appositive", "Janez Novak", "župan", [1]),
        ("is_appositive", "ga", "jo", [0]),
        ("is_alias", "Janez Novak", "Novaka", [1]),
        ("is_alias", "Janez Novak", "župan", [0]),
        ("is_prefix", "Janez Novak", "Janeza", [1]),
        ("is_prefix", "Janez Novak", "Novaka", [0]),
        ("is_suffix", "Janez Novak", "Novaka", [1]),
        ("is_suffix", "Janez Novak", "Janeza", [0]),
        ("is_reflexive", "župan", "sebe", [1]),
        ("is_reflexive", "župan", "ga", [0]),
        ("jw_dist", "ga", "jo", [1]),
        # All six letters match in order, and the shared prefix takes 0.4 off the distance.
        ("jw_dist", "Janez Novak", "Janeza", [0.6 * (1 - (6 / 11 + 2) / 3)]),
    ],
)
def test_by_hand(feature, earlier, later, expected):
    values = PairFeature.by_name(feature)()(mention(earlier), mention(later))
    assert [*map(float, values)] == pytest.approx(expected)


@pytest.mark.real_data
@pytest.mark.parametrize("name", TABLE_3)
def test_each_column_fires_on_senticoref(real_data, name):
    reader = CorpusReader(tags=str(real_data / "senticoref/tags"))
    feature = PairFeature.by_name(name)()
    values = np.array(
        [
            feature(*pair)
            for document in islice(reader.documents([str(real_data / "senticoref/tsv")]), 25)
            for pair in combinations([TaggedMention.of(m, document) for m in document.mentions], 2)
        ]
    )
    assert values.any(axis=0).all()
    assert not values.all(axis=0).any()
