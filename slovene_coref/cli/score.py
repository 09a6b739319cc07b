import argparse
import json
from collections.abc import Sequence
from dataclasses import asdict, replace
from typing import Any, get_args

from slovene_coref.cli import options
from slovene_coref.cli.output import open_output, table
from slovene_coref.document import Document
from slovene_coref.errors import InputError
from slovene_coref.notes import note
from slovene_coref.scoring.alignment import Response
from slovene_coref.scoring.evaluation import count, match_documents
from slovene_coref.scoring.metrics import METRICS
from slovene_coref.scoring.protocol import Average, Protocol
from slovene_coref.scoring.scorer import Scorer
from slovene_coref.scoring.significance import intervals, paired_test

_SAMPLES = 10_000
_MAX_SAMPLES = 1_000_000
_NAMES = {
    "muc": "MUC", "bcub": "B-cubed", "ceafe": "CEAFe", "ceafm": "CEAFm", "lea": "LEA",
    "blanc": "BLANC", "mentions": "mentions", "conll": "CoNLL",
}  # fmt: skip


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_key_and_response(parser)
    parser.add_argument(
        "--average",
        choices=get_args(Average),
        default="corpus",
        help="pool the counts (the default), or average the documents' scores",
    )
    parser.add_argument(
        "--bootstrap",
        nargs="?",
        const=_SAMPLES,
        type=options.positive,
        metavar="SAMPLES",
        help="add 95%% confidence intervals (default: %(const)s samples)",
    )
    parser.add_argument("--compare", metavar="OTHER", help="test RESPONSE against another response")


def run(arguments: argparse.Namespace) -> None:
    samples = arguments.bootstrap or _SAMPLES
    if samples > _MAX_SAMPLES:
        raise InputError(f"--bootstrap takes at most {_MAX_SAMPLES:,} samples")
    keys, responses, protocol = options.read_key_and_response(arguments)
    if len(keys) < 2 and (arguments.bootstrap or arguments.compare):
        raise InputError("intervals and tests resample documents, and the key has only one")
    protocol = replace(protocol, average=arguments.average)
    scorer = _count(keys, responses, protocol)

    report: dict[str, Any] = {
        name: scorer.score(name, protocol.average)._asdict() for name in METRICS
    }
    report |= {"conll": scorer.conll(protocol.average), "documents": len(keys)}
    report["protocol"] = asdict(protocol)
    if arguments.bootstrap:
        report["intervals"] = intervals(scorer, protocol.average, samples)
    if arguments.compare:
        other = _count(
            keys, list(options.reader(arguments).responses([arguments.compare])), protocol
        )
        differences = paired_test(scorer, other, protocol.average, samples)
        report["differences"] = {name: value._asdict() for name, value in differences.items()}

    inputs = [arguments.key, arguments.response, arguments.compare or "-"]
    with open_output(arguments.output, inputs) as stream:
        stream.write(json.dumps(report) + "\n" if arguments.json else _text(report, protocol))


def _count(keys: list[Document], responses: Sequence[Response], protocol: Protocol) -> Scorer:
    matchings = match_documents(keys, responses, protocol)
    if dropped := sum(matching.dropped for matching in matchings):
        note(f"the {protocol.rules} rules drop {dropped:,} repeated mentions of the response")
    return count(matchings, protocol.rules)


def _text(report: dict[str, Any], protocol: Protocol) -> str:
    rows = [["", "precision", "recall", "F1"]]
    rows[0] += ["95% interval"] * ("intervals" in report)
    rows[0] += ["F1 less other's", "95% interval", "p"] * ("differences" in report)
    for name, title in _NAMES.items():
        scores = report[name].values() if name in METRICS else (None, None, report[name])
        row = [title, *("" if score is None else f"{100 * score:.2f}" for score in scores)]
        if "intervals" in report:
            row.append(_interval(*report["intervals"][name]))
        if "differences" in report:
            f1, interval, p_value = report["differences"][name].values()
            row += f"{100 * f1:+.2f}", _interval(*interval), f"{p_value:.4f}"
        rows.append(row)
    return f"documents: {report['documents']:,}; {protocol}\n\n{table(rows)}"


def _interval(low: float, high: float) -> str:
    return f"{100 * low:.2f} to {100 * high:.2f}"
