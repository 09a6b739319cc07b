"""The output folder: finished shards, and in a hidden folder all that a rerun needs."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Self, TextIO, TypeVar
from uuid import uuid4

import msgspec

from slovene_coref.errors import InputError
from slovene_coref.formats import jsonl

STATE = ".job"
SHARDS = "part-*.jsonl"

T = TypeVar("T")


class Report(msgspec.Struct):
    """What became of a shard's input."""

    documents: int = 0
    words: int = 0
    rejects: list[str] = []  # lines of the rejects file
    losses: dict[str, int] = {}


@dataclass(frozen=True)
class ShardFolder:
    """A shard is finished once it is in the folder, and it gets there whole or not at all.

    Its name and content follow from its input alone, so writing it twice does no harm.
    """

    path: Path
    drafts: Path

    @classmethod
    @contextmanager
    def claim(cls, path: Path, identity: dict[str, object]) -> Iterator[Self]:
        """The folder, for this run alone. Shards of a job with another `identity` are refused."""
        from filelock import FileLock, Timeout

        state = path / STATE
        if not state.is_dir() and path.exists() and (path.is_file() or any(path.iterdir())):
            raise InputError("--ray needs a new or empty folder, or one that it wrote", str(path))
        state.mkdir(parents=True, exist_ok=True)
        try:
            lock = FileLock(state / "lock").acquire(timeout=0)
        except Timeout:
            raise InputError("another run is writing to this folder", str(path)) from None
        with lock:
            # A worker that outlived a killed run has nowhere to write once its drafts are gone.
            for abandoned in state.glob("drafts-*"):
                shutil.rmtree(abandoned)
            with TemporaryDirectory(
                prefix="drafts-", dir=state, ignore_cleanup_errors=True
            ) as drafts:
                folder = cls(path, Path(drafts))
                folder._adopt(identity)
                yield folder

    def is_finished(self, number: int) -> bool:
        return self._shard(number).is_file() and self._report(number).is_file()

    def failed_attempts(self, number: int) -> int:
        """How many of this run's workers began the shard and left it unfinished."""
        return sum(1 for _ in self.drafts.glob(f"{self._shard(number).name}.*"))

    @contextmanager
    def write(self, number: int) -> Iterator[tuple[TextIO, Report]]:
        """A stream for the shard's documents and a report to fill in, kept if the block ends."""
        report = Report()
        with self._draft_of(self._shard(number)) as shard:
            yield shard, report
            with self._draft_of(self._report(number)) as stream:
                stream.write(jsonl.dump(msgspec.to_builtins(report)))

    def report(self, number: int) -> Report:
        return _read(self._report(number), Report)

    def _adopt(self, identity: dict[str, object]) -> None:
        manifest = self.path / STATE / "job.json"
        if any(self.path.glob(SHARDS)):
            earlier = _read(manifest, dict)
            if changed := [key for key in identity if earlier.get(key) != identity[key]]:
                raise InputError(
                    f"these shards come from a run with a different {' and '.join(changed)}: "
                    "delete the folder, or choose another",
                    str(self.path),
                )
        with self._draft_of(manifest) as stream:
            stream.write(jsonl.dump(identity))

    def _shard(self, number: int) -> Path:
        return self.path / f"part-{number:06}.jsonl"

    def _report(self, number: int) -> Path:
        return self.path / STATE / f"report-{number:06}.json"

    @contextmanager
    def _draft_of(self, target: Path) -> Iterator[TextIO]:
        draft = self.drafts / f"{target.name}.{uuid4().hex}"
        with draft.open("x", encoding="utf-8", newline="\n") as stream:
            yield stream
            stream.flush()
            os.fsync(stream.fileno())  # or a power cut could leave the name without the content
        draft.replace(target)


def _read(path: Path, type: type[T]) -> T:
    try:
        return msgspec.json.decode(path.read_bytes(), type=type)
    except msgspec.DecodeError as error:
        raise InputError(f"this record of the run is damaged: {error}", str(path)) from None
