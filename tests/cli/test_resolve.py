import json
from pathlib import Path

import pytest

TEXT = "Župan Janez Novak je tu.\r\nVčeraj je dejal, da bo odstopil."
GOOD = json.dumps({"id": "a", "text": TEXT, "mentions": [{"start": 6, "end": 17}]})


def test_the_command_reads_standard_input_and_imports_no_torch(run_module):
    environment = {"PYTHONPROFILEIMPORTTIME": "1", "LC_ALL": "C"}
    result = run_module("slovene_coref.cli", "resolve", input=TEXT, env=environment)
    assert json.loads(result.stdout)["entities"][0] == {"name": "Janez Novak", "type": "PER"}
    assert "onnxruntime" in result.stderr
    assert not any(f" {name}\n" in result.stderr for name in ("torch", "allennlp", "scipy"))


@pytest.mark.parametrize(
    ("encoding", "options"),
    [("utf-8", []), ("utf-8-sig", []), ("utf-16", []), ("cp1250", ["--encoding", "cp1250"])],
)
def test_the_text_comes_back_untouched(resolve, tmp_path, encoding, options):
    (tmp_path / "novica.txt").write_bytes(TEXT.encode(encoding))
    status, output, _ = resolve(tmp_path, *options)
    answer = json.loads(output)
    assert (status, answer["id"], answer["text"]) == (0, "novica", TEXT)
    assert all(TEXT[m["start"] : m["end"]] == m["text"] for m in answer["clusters"][0])


@pytest.mark.parametrize("encoding", ["cp1250", "utf-16-le"])
def test_another_encoding_points_to_the_option(resolve, tmp_path, encoding):
    (tmp_path / "novica.txt").write_bytes(TEXT.encode(encoding))
    status, _, message = resolve(tmp_path / "novica.txt")
    assert status == 1
    assert "novica.txt" in message and "--encoding" in message


def test_a_bad_document_stops_the_run_and_spares_the_output(resolve, tmp_path):
    source, target = tmp_path / "in.jsonl", tmp_path / "out.jsonl"
    source.write_text(f'{GOOD}\n\n{{"text": 5}}\n')
    target.write_text("earlier work")
    status, _, message = resolve(source, "-o", target)
    assert status == 1
    assert "in.jsonl:3" in message
    assert target.read_text() == "earlier work"
    assert resolve(source, "-o", source)[0] == 1


def test_rejects(resolve, tmp_path):
    source, rejects = tmp_path / "in.jsonl", tmp_path / "rejects.jsonl"
    source.write_text(f'{GOOD}\n{{oops\n{{"id": "b", "text": "Ana"}}\n{GOOD}\n')
    status, output, _ = resolve(source, "--rejects", rejects, "--given-mentions", "--threads", 1)
    broken, unmarked = map(json.loads, rejects.read_text("utf-8").splitlines())
    assert (status, len(output.splitlines())) == (3, 2)
    assert (broken["line"], broken["input"]) == (2, "{oops")
    assert "'b' has no mentions" in unmarked["reason"]


def test_a_bad_byte_rejects_its_line_alone(resolve, tmp_path):
    source, rejects = tmp_path / "in.jsonl", tmp_path / "rejects.jsonl"
    source.write_bytes(b'{"text": "a"}\n{"text": "\xe8"}\n{"text": "b"}\n')
    _, output, _ = resolve(source, "--rejects", rejects)
    assert [json.loads(line)["text"] for line in output.splitlines()] == ["a", "b"]
    assert json.loads(rejects.read_text())["line"] == 2


def test_conllu_keeps_its_columns_and_gains_entities(resolve, tmp_path):
    def columns(text):
        rows = [line.split("\t") for line in text.splitlines()]
        return [row[:9] for row in rows if len(row) == 10]

    resolve("fixtures/formats/sample.conllu", "--to", "corefud", "-o", f"{tmp_path}/out/")
    written = "".join(path.read_text("utf-8") for path in sorted((tmp_path / "out").iterdir()))
    with Path("fixtures/formats/sample.conllu").open(encoding="utf-8") as original:
        assert sorted(columns(written)) == sorted(columns(original.read()))
    assert "Entity=(e" in written


def test_a_corpus_with_its_own_mentions(resolve):
    _, output, _ = resolve("fixtures/senticoref/5.tsv", "--given-mentions")
    clusters = [[m["text"] for m in cluster] for cluster in json.loads(output)["clusters"]]
    assert clusters == [["Eva Mlakar", "jo", "Mlakarjeva"], ["Planici", "Planico"]]


def test_the_terminal_view_shows_nesting_and_obeys_no_escape(resolve, tmp_path):
    mentions = [{"start": 0, "end": 12}, {"start": 6, "end": 12}]
    source = tmp_path / "in.jsonl"
    source.write_text(json.dumps({"text": "Župan Kranja spi.\x1b[2J", "mentions": mentions}))
    _, output, _ = resolve(source, "--to", "terminal")
    assert output.startswith("[Župan [Kranja]₂]₁ spi.\ufffd[2J\n")
