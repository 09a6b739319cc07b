"""The command with one worker in this process in place of Ray, which takes long to start."""

import json
import shutil
from contextlib import nullcontext, suppress
from datetime import datetime

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from slovene_coref import InputError, extras
from slovene_coref.integrations.ray_corpus import cluster, job
from slovene_coref.integrations.ray_corpus.shard_folder import ShardFolder
from slovene_coref.integrations.ray_corpus.shards import cut, find_inputs
from slovene_coref.integrations.ray_corpus.worker import ATTEMPTS, Options, Worker
from slovene_coref.runtime.resolver import BUNDLED_MODEL


@pytest.fixture(autouse=True)
def written(monkeypatch):
    """The numbers of the shards that were given to a worker."""
    numbers = []

    def write_shards(shards, worker):
        for shard in shards:
            worker.write(shard)
            numbers.append(shard.number)
            yield shard.number

    monkeypatch.setattr(cluster, "connected", lambda *_: nullcontext())
    monkeypatch.setattr(job, "write_shards", write_shards)
    return numbers


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"


@pytest.fixture
def on_ray(resolve, out):
    return lambda *arguments: resolve("-o", out, "--shard-size", 200, *arguments, "--ray")


@pytest.fixture
def source(tmp_path, records, as_lines):
    (path := tmp_path / "in.jsonl").write_text(as_lines(records(9)), "utf-8")
    return path


def read_lines(path):
    return list(map(json.loads, path.read_bytes().splitlines()))


@pytest.mark.parametrize(
    ("encoding", "mark", "line_end", "options"),
    [
        ("utf-8", "", "\n", []),
        ("utf-8", "\ufeff", "\r\n\r\n", []),
        ("utf-8", "", "\r", []),
        ("utf-16-le", "\ufeff", "\r\n", []),
        ("utf-16-be", "\ufeff", "\n", []),
        ("cp1250", "", "\r\n", ["--encoding", "cp1250"]),
    ],
)
def test_one_file_is_cut_however_it_was_saved(
    resolve, on_ray, out, joined, tmp_path, records, as_lines, encoding, mark, line_end, options
):
    good = records(9, "Župan Novak je tu. Včeraj je dejal, da bo odstopil.")
    lines = as_lines([*good[:7], {"text": 5}, *good[7:]]).rstrip()
    source, rejects = tmp_path / "in.jsonl", tmp_path / "rejects.jsonl"
    source.write_bytes((mark + lines.replace("\n", line_end)).encode(encoding))
    _, expected, _ = resolve(source, "--rejects", rejects, *options)

    assert on_ray(source, *options)[0] == 3
    assert len(list(out.glob("*.jsonl"))) > 2
    assert joined(out) == expected and expected.count("\n") == 9
    assert read_lines(out / ".job/rejects.jsonl") == read_lines(rejects)


def test_folders_and_zips_are_read_as_one_process_reads_them(
    resolve, on_ray, out, joined, source, tmp_path, fixtures
):
    (folder := tmp_path / "corpus").mkdir()
    for file in (source, fixtures / "novica.txt", fixtures / "formats/sample.conllu"):
        shutil.copy(file, folder)
    archive = shutil.make_archive(tmp_path / "corpus", "zip", folder)
    (folder / "README.txt").write_text("O korpusu.")
    (folder / "logo.png").write_bytes(b"\x89PNG")
    (folder / "old.txt").write_bytes("Župan".encode("cp1250"))
    (folder / "cut.jsonl").write_bytes(source.read_text("utf-8").encode("utf-16")[:-1])
    inputs = [folder, archive, fixtures / "formats/rucor", "--rejects", tmp_path / "rejects.jsonl"]
    _, expected, notes = resolve(*inputs)
    rejects = read_lines(tmp_path / "rejects.jsonl")

    status, _, message = on_ray(*inputs)
    assert (status, joined(out)) == (3, expected)
    assert read_lines(tmp_path / "rejects.jsonl") == rejects and len(rejects) == 2
    assert "logo.png" in notes and set(notes.splitlines()) <= set(message.splitlines())


def test_parquet(resolve, on_ray, out, joined, tmp_path, records, as_lines):
    rows = records(12)
    rows[0] = {"id": None, "text": None, "sentences": None, "mentions": None} | rows[0]
    rows[1]["mentions"] = [{"start": 6, "end": 17}, {"word_start": 0, "word_end": 1}]
    rows[2] = {"sentences": [["Ana", "spi"]]}
    rows[10] = {"id": "empty"}
    table = pa.Table.from_pylist(rows)
    table = table.append_column("day", pa.array([datetime(2020, 1, 2)] * 12, pa.timestamp("ns")))
    (folder := tmp_path / "corpus").mkdir()
    pq.write_table(table, folder / "a.parquet", row_group_size=8)
    (folder / "b.parquet").write_bytes((folder / "a.parquet").read_bytes()[:-9])
    same = tmp_path / "same.jsonl"
    same.write_text(as_lines(row | {"day": "2020-01-02T00:00:00"} for row in rows), "utf-8")
    _, expected, _ = resolve(same, "--rejects", tmp_path / "rejects.jsonl")

    assert on_ray(folder)[0] == 3
    assert len(list(out.glob("*.jsonl"))) > 2  # more than the row groups
    assert joined(out) == expected
    row, file = read_lines(out / ".job/rejects.jsonl")
    assert (row["line"], json.loads(row["input"])["id"]) == (11, "empty")
    assert file["file"].endswith("b.parquet") and "damaged" in file["reason"]
    assert "needs --ray" in resolve(folder / "a.parquet")[2]


def test_a_bad_string_in_parquet_rejects_its_row_alone(on_ray, out, joined, tmp_path):
    texts = pa.array([b"Ana", b"\xe8", b"Eva"]).view(pa.string())
    pq.write_table(pa.table({"text": texts}), tmp_path / "in.parquet")
    assert on_ray(tmp_path / "in.parquet")[0] == 3
    assert joined(out).count("\n") == 2
    assert [reject["line"] for reject in read_lines(out / ".job/rejects.jsonl")] == [2]


def test_given_mentions(resolve, on_ray, out, joined, source, tmp_path):
    inputs = ["fixtures/senticoref/5.tsv", source, "--given-mentions"]
    _, expected, _ = resolve(*inputs, "--rejects", tmp_path / "rejects.jsonl")
    assert (on_ray(*inputs)[0], joined(out)) == (3, expected)
    assert read_lines(out / ".job/rejects.jsonl") == read_lines(tmp_path / "rejects.jsonl")


def test_a_rerun_writes_only_what_is_missing(on_ray, out, joined, source, written):
    source.write_bytes(b"{oops\n" + source.read_bytes())
    on_ray(source)
    expected = joined(out)
    (out / "part-000001.jsonl").unlink()
    written.clear()
    source.touch()
    for _ in range(2):
        status, _, message = on_ray(source)
        assert (status, written, joined(out)) == (3, [1], expected)
        assert "rejected documents: 1," in message


@pytest.mark.parametrize("change", ["input", "model", "--given-mentions", "--shard-size"])
def test_shards_of_another_job_are_refused(on_ray, out, joined, source, tmp_path, change):
    model = shutil.copytree(BUNDLED_MODEL, tmp_path / "model")
    assert on_ray(source, "--model", model)[0] == 0
    (out / "part-000001.jsonl").unlink()
    before = joined(out)
    if change == "input":
        source.write_bytes(source.read_bytes().replace(b"Novak", b"Kovac"))
    if change == "model":
        manifest = json.loads((model / "model.json").read_text())
        manifest["settings"]["mention_threshold"] = 0.9
        (model / "model.json").write_text(json.dumps(manifest))
    options = {"--given-mentions": [change], "--shard-size": [change, 300]}.get(change, [])
    status, _, message = on_ray(source, "--model", model, *options)
    assert (status, joined(out)) == (1, before)
    assert f"a different {change}:" in message


def test_a_run_that_wrote_nothing_does_not_spoil_the_folder(on_ray, source):
    status, _, message = on_ray(source, "--device", "cuda")
    assert status == 1 and "int8" in message
    assert on_ray(source)[0] == 0


def test_an_input_that_changes_during_the_run(source, out):
    first, *_ = cut(find_inputs([str(source)]), size=200)
    source.write_text('{"text": "Ana"}\n')
    with ShardFolder.claim(out, {}) as folder, pytest.raises(InputError, match="changed during"):
        Worker(Options(BUNDLED_MODEL), folder).write(first)
    assert not list(out.glob("*.jsonl"))


def test_a_shard_that_kills_its_workers_stops_the_run(source, out):
    _, second, *_ = cut(find_inputs([str(source)]), size=200)
    with ShardFolder.claim(out, {}) as folder:
        for _ in range(ATTEMPTS):
            with suppress(MemoryError), folder.write(second.number):
                raise MemoryError
        with pytest.raises(InputError, match=r"in.jsonl:4: 5 workers died"):
            Worker(Options(BUNDLED_MODEL), folder).write(second)


def test_two_runs_cannot_share_a_folder(on_ray, source, out):
    with ShardFolder.claim(out, {}):
        assert "another run" in on_ray(source)[2]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("in.jsonl", "-o FOLDER"),
        ("-o out", "files or folders to read"),
        ("- -o out", "save this to a file"),
        ("in.jsonl#test -o out", "save this to a file"),
        ("none.jsonl -o out", "no such file"),
        ("in.jsonl -o out --model .", "not an exported model"),
        ("in.jsonl -o out --to html", "writes jsonl"),
        ("in.jsonl -o out --device cuda:1", "with no number"),
        ("in.jsonl -o .", "new or empty folder"),
        ("in.jsonl -o in.jsonl", "write elsewhere"),
        (". -o out", "write elsewhere"),
        ("in.jsonl -o out --rejects in.jsonl", "write elsewhere"),
        ("in.jsonl -o out --rejects out/part-000000.jsonl", "name of a shard"),
    ],
)
def test_a_wrong_call_writes_nothing(resolve, source, tmp_path, monkeypatch, arguments, message):
    monkeypatch.chdir(tmp_path)
    status, _, error = resolve(*arguments.split(), "--ray")
    assert status == 1 and message in error
    assert list(tmp_path.iterdir()) == [source]


def test_an_input_is_not_taken_for_an_address(resolve, source, out, capsys):
    with pytest.raises(SystemExit):
        resolve("--ray", source, "-o", out)
    assert "inputs go before --ray" in capsys.readouterr().err


def test_without_the_extra(on_ray, source, monkeypatch):
    monkeypatch.setattr(extras, "find_spec", lambda name: None)
    assert 'pip install ".[ray]"' in on_ray(source)[2]
