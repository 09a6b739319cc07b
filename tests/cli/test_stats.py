import json

from slovene_coref.cli.main import main
from slovene_coref.formats.registry import read_documents
from slovene_coref.scoring.statistics import Statistics

SAMPLE = "fixtures/formats/sample.conllu"


def test_counts(capsys):
    assert main(["stats", SAMPLE, "--json"]) == 0
    assert json.loads(capsys.readouterr().out) == {
        "documents": 1, "sentences": 3, "words": 17, "mentions": 8, "chains": 6,
        "singletons": 4, "zeros": 1, "discontinuous": 1, "repeated": 0,
    }  # fmt: skip


def test_distributions():
    statistics = Statistics()
    statistics.add(next(read_documents([SAMPLE])))
    assert statistics.chain_sizes == {1: 4, 2: 2}
    assert statistics.distances == {0: 1, 5: 1}
    assert statistics.first_word_tags == {"ADJ": 1, "PRON": 3, "NOUN": 3}


def test_a_plot(tmp_path, capsys):
    assert main(["stats", SAMPLE, "--plot", str(tmp_path / "a.svg")]) == 0
    assert main(["stats", SAMPLE, "--plot", str(tmp_path / "a.doc")]) == 1
    assert [path.name for path in tmp_path.iterdir()] == ["a.svg"]
    assert "mentions in a chain" in (tmp_path / "a.svg").read_text()
