import argparse
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import TextIO

from slovene_coref.cli import options, packages
from slovene_coref.cli.document_output import write_output
from slovene_coref.cli.output import open_output
from slovene_coref.document import Document
from slovene_coref.errors import InputError
from slovene_coref.formats.corpus import CorpusReader, reject_line, with_given_mentions
from slovene_coref.formats.files import stop
from slovene_coref.formats.writers import WRITERS
from slovene_coref.runtime.resolver import Resolver

SOME_REJECTED = 3  # the exit status; 1 is an error, and 2 a wrong option


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_inputs(parser)
    options.add_split_file(parser)
    options.add_document_output(parser)
    parser.add_argument(
        "--to",
        choices=WRITERS,
        metavar="FORMAT",
        help="%(choices)s (default: terminal on a terminal, and jsonl elsewhere)",
    )
    parser.add_argument("--model", metavar="DIR_OR_ARCHIVE", help="default: the bundled model")
    parser.add_argument(
        "--given-mentions", action="store_true", help="link the input's mentions and detect none"
    )
    parser.add_argument("--threads", type=options.positive, help="default: all cores")
    options.add_device(parser)
    packages.add_option(parser)
    parser.add_argument(
        "--rejects", metavar="FILE", help="list bad documents here, with reasons, and go on"
    )
    parser.add_argument(
        "--ray",
        nargs="?",
        const="local",
        type=_ray_address,
        metavar="ADDRESS",
        help="run on Ray, and write shards into the folder OUT (default: on this machine)",
    )
    parser.add_argument(
        "--shard-size",
        type=options.positive,
        metavar="BYTES",
        help="of input to a shard, with --ray (default: from 16 kB to 1 MB, by the corpus's size)",
    )


def run(arguments: argparse.Namespace) -> int:
    paths = [Path(path).resolve() for path in (arguments.output, arguments.rejects) if path]
    if len(set(paths)) < len(paths):
        raise InputError("the output and --rejects must be different files")
    if arguments.ray:
        from slovene_coref.cli import resolve_on_ray

        rejected, rejects_file = resolve_on_ray.run(arguments)
    else:
        rejected, rejects_file = _resolve_here(arguments), arguments.rejects
    if rejected:
        print(f"rejected documents: {rejected}, in {rejects_file}", file=sys.stderr)
        return SOME_REJECTED
    return 0


def _resolve_here(arguments: argparse.Namespace) -> int:
    """Returns the number of rejected documents."""
    if arguments.shard_size:
        raise InputError("--shard-size needs --ray")
    if any(Path(input).suffix.lower() == ".parquet" for input in arguments.inputs):
        raise InputError("reading Parquet needs --ray")
    packages.include(arguments)
    resolver = Resolver.load(arguments.model, arguments.threads, arguments.device)
    with ExitStack() as files:
        rejects = None
        if arguments.rejects:
            rejects = _Rejects(
                files.enter_context(open_output(arguments.rejects, arguments.inputs))
            )
        on_error = rejects or stop

        reader = CorpusReader(arguments.split_file, encoding=arguments.encoding, on_error=on_error)
        documents = reader.documents(arguments.inputs)
        if arguments.given_mentions:
            documents = with_given_mentions(documents, on_error)
        resolved = resolver.resolve_many(documents)
        on_terminal = sys.stdout.isatty() and arguments.output in (None, "-")
        if sys.stderr.isatty() and not on_terminal:
            resolved = _with_progress(resolved)
        format = arguments.to or ("terminal" if on_terminal else "jsonl")
        write_output(resolved, format, arguments.output, arguments.inputs)
    return rejects.count if rejects else 0


@dataclass
class _Rejects:
    stream: TextIO
    count: int = 0

    def __call__(self, error: InputError, original: str | None) -> None:
        self.count += 1
        self.stream.write(reject_line(error, original))


def _ray_address(value: str) -> str:
    if not re.fullmatch(r"local|auto|[^/]+:[0-9]+", value):
        raise argparse.ArgumentTypeError(
            f"expected auto or the head node's HOST:PORT, not {value!r} (inputs go before --ray)"
        )
    return value


def _with_progress(documents: Iterable[Document]) -> Iterator[Document]:
    from tqdm import tqdm  # only a terminal pays for this import

    with tqdm(unit=" words", unit_scale=True, delay=0.5) as bar:
        for document in documents:
            bar.update(len(document.words))
            yield document
