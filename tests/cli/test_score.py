import json

import pytest

from slovene_coref.cli.main import main
from slovene_coref.formats.splits import PUBLISHED

KEY, STORIES = "fixtures/senticoref", "fixtures/stories.jsonl"


@pytest.fixture
def score(capsys):
    def score(*arguments):
        assert main(["score", *map(str, arguments), "--json"]) == 0
        return json.loads(capsys.readouterr().out)

    return score


@pytest.fixture
def unlinked(tmp_path):
    """Predictions with every mention of the key, each in a chain of its own."""
    path = tmp_path / "unlinked.jsonl"
    assert main(["convert", KEY, "--to", "predictions", "-o", str(path)]) == 0
    records = [json.loads(line) for line in path.read_text().splitlines()]
    for record in records:
        record["clusters"] = [[span] for chain in record["clusters"] for span in chain]
    path.write_text("".join(json.dumps(record) + "\n" for record in records))
    return path


def test_the_report_names_its_protocol(score, unlinked, capsys):
    report = score(KEY, unlinked)
    assert report["muc"] == {"precision": 0, "recall": 0, "f1": 0}
    assert (report["bcub"]["precision"], report["mentions"]["f1"]) == (1, 1)
    assert report["conll"] == pytest.approx((report["bcub"]["f1"] + report["ceafe"]["f1"]) / 3)
    assert report["protocol"] == {
        "match": "exact",
        "singletons": True,
        "average": "corpus",
        "rules": "strict",
    }
    assert (
        main(["score", KEY, STORIES, "--match", "head", "--no-singletons", "--average", "document"])
        == 0
    )
    assert "head match, singletons left out, averaged by document" in capsys.readouterr().out


def test_a_split_of_the_key(score, unlinked, capsys):
    unlinked.write_text(unlinked.read_text().splitlines()[-1])
    assert main(["score", KEY, str(unlinked)]) == 1
    assert "KEY#test" in capsys.readouterr().err
    split = ["--split-file", "fixtures/senticoref_split.txt"]
    assert score(f"{KEY}#test", unlinked, *split)["documents"] == 1


@pytest.mark.parametrize("corpus", PUBLISHED)
def test_the_published_split_is_found_by_the_ids(score, tmp_path, corpus):
    train, _, test = (line.split(",") for line in PUBLISHED[corpus].read_text().split())
    records = ({"id": id, "sentences": [["Ana"]], "clusters": []} for id in train + test)
    (tmp_path / "a.jsonl").write_text("\n".join(map(json.dumps, records)))
    assert score(*[f"{tmp_path}/a.jsonl#test"] * 2)["documents"] == len(test)


def test_intervals_and_a_paired_test(score, unlinked, capsys):
    options = ["--bootstrap", "500", "--compare", unlinked]
    report = score(KEY, STORIES, *options)
    assert report["intervals"]["conll"] == [1, 1]
    assert report["differences"]["muc"]["f1"] == 1
    assert (
        report["differences"]["muc"]["p_value"] < 0.1 < report["differences"]["mentions"]["p_value"]
    )
    assert main(["score", KEY, STORIES, *map(str, options)]) == 0
    assert "+100.00" in capsys.readouterr().out
