import argparse
from threading import Lock

from slovene_coref.cli import options, packages
from slovene_coref.document import Document
from slovene_coref.extras import require_extra
from slovene_coref.runtime.resolver import Resolver
from slovene_coref.server.app import create_app
from slovene_coref.server.limits import MEBIBYTE, Limits
from slovene_coref.server.slocoref import Tagger
from slovene_coref.tagging.stanza_tagger import StanzaTagger


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--host", default="127.0.0.1", help="default: %(default)s, this machine")
    parser.add_argument("--port", type=port, default=8000, help="default: 8000; 0 picks a free one")
    parser.add_argument("--model", metavar="DIR_OR_ARCHIVE", help="default: the bundled model")
    parser.add_argument("--threads", type=options.positive, help="a request's (default: all cores)")
    options.add_device(parser)
    packages.add_option(parser)
    parser.add_argument(
        "--tagger",
        nargs="?",
        const="",
        metavar="DIR",
        help="fill SloCOREF's msd with Stanza, from the models in DIR or in Stanza's own folder",
    )
    parser.add_argument(
        "--max-body",
        type=options.positive,
        default=Limits.body_bytes // MEBIBYTE,
        metavar="MIB",
        help="refuse a larger request with 413 (default: %(default)s)",
    )
    parser.add_argument(
        "--max-requests",
        type=options.positive,
        default=Limits.requests,
        metavar="N",
        help="refuse with 503 while this many are at work or waiting (default: %(default)s)",
    )


def run(arguments: argparse.Namespace) -> None:
    require_extra("serve", "serve")
    import uvicorn

    packages.include(arguments)
    app = create_app(
        Resolver.load(arguments.model, arguments.threads, arguments.device),
        None if arguments.tagger is None else _load_tagger(arguments.tagger or None),
        Limits(arguments.max_body * MEBIBYTE, arguments.max_requests),
    )
    # An access log would keep any text that a client puts in an address.
    uvicorn.run(app, host=arguments.host, port=arguments.port, access_log=False, ws="none")


def port(value: str) -> int:
    if not 0 <= int(value) <= 65535:
        raise argparse.ArgumentTypeError("must be from 0 to 65535")
    return int(value)


def _load_tagger(models: str | None) -> Tagger:
    tagger, lock = StanzaTagger(models), Lock()

    def tag(document: Document) -> Document:
        with lock:  # Stanza makes no promise about threads
            return tagger.tag(document)

    tag(Document.from_sentences([["Ana"]]))  # a missing model stops the start, and not a request
    return tag
