import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from slovene_coref.cli.main import main

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the caps are Linux's")

COPIES = 60


def assert_survives(sample):
    command = [sys.executable, Path(__file__).with_name("damage.py"), sample, str(COPIES), "0"]
    one_thread = os.environ | {"OMP_NUM_THREADS": "1"}  # each has buffers that count as memory
    result = subprocess.run(command, capture_output=True, text=True, env=one_thread)
    assert result.returncode == 0, result.stderr[-3000:]
    read, refused = map(int, result.stdout.split())
    assert read + refused == COPIES and refused


@pytest.mark.parametrize(
    "sample",
    [
        "formats/sample.conllu",
        "formats/sample.conll",
        "formats/inception.tsv",
        "formats/rucoco.json",
        "formats/rucor",
        "senticoref/1.tsv",
        "coref149/story.3.tcf",
        "stories.jsonl",
        "novica.txt",
    ],
)
def test_a_damaged_file_gives_a_result_or_a_clear_error(fixtures, sample):
    assert_survives(fixtures / sample)


def test_a_damaged_zip_does_too(fixtures, tmp_path):
    assert_survives(shutil.make_archive(tmp_path / "corpus", "zip", fixtures / "coref149"))


def test_damaged_json_with_zeros_gaps_and_heads_does_too(fixtures, tmp_path):
    rich = tmp_path / "rich.jsonl"
    main(["convert", str(fixtures / "formats/sample.conllu"), "--to", "jsonl", "-o", str(rich)])
    assert_survives(rich)
