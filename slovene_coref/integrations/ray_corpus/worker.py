"""What each of Ray's workers does: read a shard, resolve it and write it."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from slovene_coref.document import Document
from slovene_coref.errors import InputError
from slovene_coref.formats.corpus import as_written, reject_line, with_given_mentions
from slovene_coref.formats.writers import write_quietly
from slovene_coref.integrations.ray_corpus.shard_folder import Report, ShardFolder
from slovene_coref.integrations.ray_corpus.shards import Shard
from slovene_coref.runtime.resolver import Resolver

ATTEMPTS = 5  # Ray Data would try for ever, even on a shard that kills every worker


@dataclass(frozen=True)
class Options:
    """All that decides a document's result."""

    model: Path
    device: str = "cpu"
    given_mentions: bool = False
    encoding: str | None = None


@dataclass
class Worker:
    options: Options
    folder: ShardFolder

    @cached_property
    def resolver(self) -> Resolver:
        return Resolver.load(self.options.model, threads=1, device=self.options.device)

    def write(self, shard: Shard) -> None:
        if self.folder.failed_attempts(shard.number) >= ATTEMPTS:
            raise shard.parts[0].error(
                f"{ATTEMPTS} workers died on the shard that begins here, perhaps out of memory"
            )
        with self.folder.write(shard.number) as (stream, report):
            report.losses = dict(write_quietly(self._resolve(shard, report), "jsonl", stream))

    def _resolve(self, shard: Shard, report: Report) -> Iterator[Document]:
        def reject(error: InputError, original: str | None) -> None:
            report.rejects.append(reject_line(error, original))

        resolver = self.resolver  # a fault of the model's must not pass for a document's
        documents: Iterator[Document] = (
            document
            for part in shard.parts
            for document in part.documents(self.options.encoding, reject)
        )
        if self.options.given_mentions:
            documents = with_given_mentions(documents, reject)
        for document in documents:
            try:
                resolved = resolver.resolve(document)
            except InputError as error:
                reject(document.error(f"cannot be resolved: {error.reason}"), as_written(document))
            else:
                report.documents += 1
                report.words += len(resolved.words)
                yield resolved
