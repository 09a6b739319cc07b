from functools import cache

import pytest
import udapi

from slovene_coref.formats.corpus import CorpusReader
from slovene_coref.scoring.evaluation import evaluate
from slovene_coref.scoring.statistics import Statistics

pytestmark = pytest.mark.real_data

RUCOR = "rucor/rucoref_29.10.2015.zip"
COUNTS = {
    "senticoref/tsv#test": {"documents": 126, "words": 65_588, "mentions": 6_390, "chains": 2_186},
    "senticoref/tsv": {
        "documents": 774, "words": 399_350, "mentions": 39_387, "chains": 13_491,
        "singletons": 7_130,
    },
    "coref149/tcf": {
        "documents": 149, "sentences": 1_060, "words": 26_960, "mentions": 2_329, "chains": 1_277,
        "singletons": 831,
    },
    # 157 of 16,557 rows repeat a span, and 43 of 3,638 chains have nothing else.
    RUCOR: {"documents": 181, "words": 156_636, "mentions": 16_400, "chains": 3_595},
    "ancor": {"documents": 36, "mentions": 1_881},
    "rucoco": {"documents": 205},
    "litbank": {"documents": 20},
    "corefud/es_ancora": {"documents": 131, "mentions": 7_161, "zeros": 780},
    "corefud/ru_rucor": {"documents": 18, "mentions": 2_297, "discontinuous": 36},
    "corefud/en_litbank": {"documents": 10, "mentions": 2_856},
}  # fmt: skip
ONLY_RICH_FORMATS = ("corefud/es_ancora", "corefud/ru_rucor")


@pytest.fixture(scope="module")
def corpus(real_data):
    return cache(lambda name: list(CorpusReader().documents([f"{real_data}/{name}"])))


@pytest.mark.parametrize("name", COUNTS)
def test_counts(corpus, name):
    statistics = Statistics()
    for document in corpus(name):
        statistics.add(document)
    assert {what: statistics.counts[what] for what in COUNTS[name]} == COUNTS[name]


@pytest.mark.parametrize("name", [name for name in COUNTS if "#" not in name])
def test_round_trips(corpus, round_trip, name):
    documents = corpus(name)
    documents = documents[:: len(documents) // 30 + 1]
    plain = () if name in ONLY_RICH_FORMATS else ("conll2012", "webanno", "predictions")
    for format in ("jsonl", "corefud", *plain):
        back = [round_trip(document, format)[0] for document in documents]
        assert evaluate(documents, back).conll() == pytest.approx(1), format


@pytest.mark.parametrize("name", [name for name in COUNTS if name.startswith("corefud")])
def test_corefud_comes_back_intact(corpus, write, real_data, name):
    (path,) = (real_data / name).glob("*.conllu")
    text, losses = write(corpus(name), "corefud")
    assert not losses
    for ours, original in zip(text.splitlines(), path.read_text().splitlines(), strict=True):
        # Brackets of the same extent may come in either order.
        assert ours == original or ("Entity=" in ours and sorted(ours) == sorted(original))


@pytest.mark.parametrize("name", ["coref149/tcf", "rucoco", "corefud/ru_rucor"])
def test_udapi_reads_what_is_written(corpus, write, name):
    documents = corpus(name)[:40]
    theirs = udapi.Document()
    theirs.from_conllu_string(write(documents, "corefud")[0])
    ours = sorted(len(chain.mentions) for document in documents for chain in document.chains)
    assert sorted(len(entity.mentions) for entity in theirs.coref_entities) == ours
