"""`resolve --ray`: from files and folders to a folder of shards."""

import argparse
from collections import Counter
from pathlib import Path
from typing import TextIO

from tqdm import tqdm

from slovene_coref.cli.output import open_output
from slovene_coref.errors import InputError
from slovene_coref.extras import require_extra
from slovene_coref.formats.losses import Losses
from slovene_coref.formats.writers import report_losses
from slovene_coref.integrations.ray_corpus import cluster, job
from slovene_coref.integrations.ray_corpus.shard_folder import SHARDS, STATE, ShardFolder
from slovene_coref.integrations.ray_corpus.shards import Shard, cut, find_inputs
from slovene_coref.integrations.ray_corpus.worker import Options, Worker
from slovene_coref.notes import note
from slovene_coref.runtime.resolver import model_path, usable_cores


def run(arguments: argparse.Namespace) -> tuple[int, str]:
    """Returns the number of rejected documents, earlier runs' too, and the file that lists them."""
    require_extra("ray", "--ray")
    _check_options(arguments)
    output = Path(arguments.output).resolve()
    rejects_file = arguments.rejects or str(Path(arguments.output, STATE, "rejects.jsonl"))
    _check_places(arguments.inputs, output, Path(rejects_file).resolve())

    model = model_path(arguments.model).absolute()
    options = Options(
        model, arguments.device or "cpu", arguments.given_mentions, arguments.encoding
    )
    files = find_inputs(arguments.inputs, arguments.encoding)
    identity = job.identity(files, arguments.shard_size, options)
    shards = cut(files, arguments.encoding, arguments.shard_size)

    with (
        ShardFolder.claim(output, identity) as folder,
        open_output(rejects_file, arguments.inputs) as rejects,
    ):
        missing = [shard for shard in shards if not folder.is_finished(shard.number)]
        done = len(shards) - len(missing)
        if done:
            note(f"{done:,} of {len(shards):,} shards were finished by an earlier run")
        if missing:
            with cluster.connected(arguments.ray, arguments.threads or usable_cores()):
                written = job.write_shards(missing, Worker(options, folder))
                for _ in tqdm(written, total=len(shards), initial=done, unit="shard", disable=None):
                    pass
        rejected = _gather_reports(folder, shards, rejects)
    return rejected, rejects_file


def _check_options(arguments: argparse.Namespace) -> None:
    if not arguments.inputs or arguments.output in (None, "-"):
        raise InputError("--ray needs files or folders to read, and -o FOLDER to write")
    if arguments.to not in (None, "jsonl", "coref_jsonl"):
        raise InputError("--ray writes jsonl: for another format, convert its folder afterwards")
    if arguments.split_file:
        raise InputError("--ray reads whole files and folders, so it takes no --split-file")
    if arguments.include_package:
        raise InputError("--ray takes no --include-package")
    if arguments.threads and arguments.ray != cluster.LOCAL:
        raise InputError("--threads limits a local Ray only")
    if arguments.device not in (None, "cpu", "cuda"):
        raise InputError("Ray gives each worker its GPU: say --device cuda, with no number")


def _check_places(inputs: list[str], output: Path, rejects: Path) -> None:
    for input in inputs:
        source = Path(input).resolve()
        if output.is_relative_to(source) or rejects.is_relative_to(source):
            raise InputError("a rerun would read what is written here: write elsewhere", input)
    if rejects.parent == output and rejects.match(SHARDS):
        raise InputError("this is the name of a shard", str(rejects))


def _gather_reports(folder: ShardFolder, shards: list[Shard], rejects: TextIO) -> int:
    documents = words = rejected = 0
    losses: Losses = Counter()
    for shard in shards:
        report = folder.report(shard.number)
        documents += report.documents
        words += report.words
        rejected += len(report.rejects)
        losses.update(report.losses)
        rejects.writelines(report.rejects)
    report_losses(losses, "jsonl")
    note(f"documents: {documents:,}, words: {words:,}, shards: {len(shards):,}")
    return rejected
