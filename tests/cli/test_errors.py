import json

import lxml.html
import pytest

from slovene_coref.cli.main import main

TAGGED = """Ana/Npfsn in/Cc Bor/Npmsn iščeta/Vmpr3d staro/Agpfsa hišo/Ncfsa
Ona/Pp3fsn ga/Pp3msa vodi/Vmpr3s k/Sd njej/Pp3fsd čez/Sa <b>/Y
Bor/Npmsn ji/Pp3fsd sledi/Vmpr3s"""
KEY = [[(0, 1), (6, 7), (14, 15)], [(2, 3), (7, 8), (13, 14)], [(4, 6), (10, 11)]]
# "ga" goes to Ana, the house loses "staro", the second Bor stands alone, and "ji" is missed.
RESPONSE = [[(0, 1), (6, 7), (7, 8)], [(2, 3)], [(5, 6), (10, 11)], [(13, 14)], [(12, 13)]]


@pytest.fixture
def arguments(tmp_path):
    rows = [[token.rsplit("/", 1) for token in line.split()] for line in TAGGED.splitlines()]
    (tmp_path / "a.tsv").write_text("".join(f"{w}\t{tag}\t{w}\n" for row in rows for w, tag in row))
    for name, chains in (("key", KEY), ("response", RESPONSE)):
        clusters = [[{"word_start": a, "word_end": b} for a, b in chain] for chain in chains]
        record = {
            "id": "a",
            "sentences": [[w for w, _ in row] for row in rows],
            "clusters": clusters,
        }
        (tmp_path / f"{name}.jsonl").write_text(json.dumps(record))
    return [
        "errors",
        f"{tmp_path}/key.jsonl",
        f"{tmp_path}/response.jsonl",
        "--tags",
        str(tmp_path),
    ]


def test_errors_counted_on_paper(arguments, capsys):
    assert main([*arguments, "--json"]) == 0
    report = json.loads(capsys.readouterr().out)
    assert report["mentions"] == {"correct": 6, "wrong_boundaries": 1, "missed": 1, "spurious": 1}
    assert report["chains"] == {
        "key": 3,
        "response": 5,
        "split": 1,
        "merged": 1,
        "missed": 0,
        "spurious": 1,
    }
    assert report["links"] == {"correct": 2, "wrong_antecedent": 1, "not_linked": 1, "not_found": 1}
    assert report["mentions_by_type"]["noun"]["wrong_boundaries"] == 1
    assert report["links_by_type"]["name"]["not_linked"] == 1
    assert report["links_by_sentence_distance"] == {"1": report["links"]}
    assert report["links_by_mentions_between"]["3-5"]["not_found"] == 1
    assert (report["pronouns"]["precision"], report["pronouns"]["recall"]) == (2 / 3, 2 / 4)


def test_without_tags_the_report_says_what_it_lacks(arguments, capsys):
    assert main(arguments[:3]) == 0
    assert "--tags" in capsys.readouterr().out


def test_the_page_marks_each_error(arguments, tmp_path):
    assert main([*arguments, "-o", str(tmp_path / "errors.html")]) == 0
    page = lxml.html.parse(tmp_path / "errors.html")
    faults = [
        (span.text_content(), span.get("data-fault")) for span in page.xpath("//*[@data-fault]")
    ]
    assert faults == [
        ("staro hišo", "↔"),
        ("hišo", "↔"),
        ("ga", "✗"),
        ("<b>", "+"),
        ("ji", "−"),
        ("Bor", "✗"),
    ]
