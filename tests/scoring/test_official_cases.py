import json

import pytest

from slovene_coref.cli.main import main


@pytest.mark.real_data
@pytest.mark.parametrize(("scorer", "total"), [("scorer_reference", 36), ("scorer_corefud", 182)])
def test_every_case_of_an_official_scorer(real_data, capsys, scorer, total):
    cases = json.loads((real_data / scorer / "expected.json").read_text())
    assert len(cases) == total
    for case in cases:
        paths = [str(real_data / scorer / case[side]) for side in ("key", "response")]
        options = ["--match", case.get("match", "exact"), "--json"]
        options += [] if case.get("singletons", True) else ["--no-singletons"]
        assert main(["score", *paths, *options]) == 0
        report = json.loads(capsys.readouterr().out)
        for metric, expected in case["recall_precision_f1"].items():
            scores = [report[metric][name] for name in ("recall", "precision", "f1")]
            assert scores == pytest.approx(expected, abs=1e-5), (case["response"], metric)
