"""Handing shards to Ray Data, and telling one job from another."""

import logging
import pickle
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from slovene_coref import __version__
from slovene_coref.errors import InputError
from slovene_coref.integrations.ray_corpus.shards import Part, Shard, digest
from slovene_coref.integrations.ray_corpus.worker import Options, Worker
from slovene_coref.runtime import model_folder


def identity(files: Sequence[Part], size: int | None, options: Options) -> dict[str, object]:
    """What must not have changed if a run is to keep the shards of an earlier one."""
    return {
        "input": digest(file.path for file in files),
        "model": digest(_model_files(options.model)),
        "--device": options.device,
        "--given-mentions": options.given_mentions,
        "--encoding": options.encoding,
        "--shard-size": size,
        "version of slovene-coref": __version__,
    }


def write_shards(shards: Sequence[Shard], worker: Worker) -> Iterator[int]:
    """Run a copy of `worker` on each of Ray's cores or GPUs, and yield shards' numbers as done."""
    import ray.data

    on_gpu = worker.options.device != "cpu"
    resource = "GPU" if on_gpu else "CPU"
    if not (places := int(ray.cluster_resources().get(resource, 0))):
        raise InputError(f"Ray has no {resource} for --device {worker.options.device}")
    workers = min(places, len(shards))

    logging.getLogger("ray.data").setLevel(logging.ERROR)
    context = ray.data.DataContext.get_current()
    context.enable_progress_bars = False
    context.execution_no_progress_timeout_s = -1  # a file that cannot be cut may take hours

    # A block is what a worker takes at a time, and what is done again if it dies.
    rows = [{"shard": pickle.dumps(shard)} for shard in shards]
    results = ray.data.from_items(rows, override_num_blocks=len(rows)).map(
        _Actor,
        fn_constructor_args=[worker],
        compute=ray.data.ActorPoolStrategy(min_size=1, initial_size=workers, max_size=workers),
        num_cpus=1,
        num_gpus=int(on_gpu),
    )
    for result in results.iter_rows():
        if result["error"]:
            raise InputError(result["error"])
        yield result["number"]


def _model_files(model: Path) -> list[Path]:
    if not model.is_dir():
        return [model]
    model_folder.read_manifest(model)  # says what is wrong before Ray starts
    return [model / name for name in model_folder.FILES]


class _Actor:
    def __init__(self, worker: Worker) -> None:
        self._worker = worker

    def __call__(self, row: dict[str, Any]) -> dict[str, Any]:
        shard = pickle.loads(row["shard"])
        try:
            self._worker.write(shard)
        except (InputError, OSError) as error:  # raised, it would be buried in Ray's tracebacks
            return {"number": shard.number, "error": str(error)}
        return {"number": shard.number, "error": ""}
