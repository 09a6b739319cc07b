import argparse
import json
from dataclasses import asdict
from html import escape
from typing import Any

from slovene_coref.cli import options
from slovene_coref.cli.output import open_output, table
from slovene_coref.scoring.diagnosis import Diagnosis
from slovene_coref.scoring.error_report import error_report
from slovene_coref.scoring.evaluation import match_documents
from slovene_coref.scoring.protocol import Protocol
from slovene_coref.view import comparison

_TABLES = {
    "mentions_by_type": "mentions",
    "links_by_type": "links",
    "links_by_sentence_distance": "sentences back",
    "links_by_mentions_between": "mentions between",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_key_and_response(parser)
    parser.add_argument(
        "--to",
        choices=["text", "html"],
        help="html shows key and response side by side (default: html if OUT ends in .html)",
    )


def run(arguments: argparse.Namespace) -> None:
    keys, responses, protocol = options.read_key_and_response(arguments)
    diagnoses = list(map(Diagnosis.of, match_documents(keys, responses, protocol)))
    report = error_report(diagnoses) | {"documents": len(keys), "protocol": asdict(protocol)}
    named_html = (arguments.output or "").lower().endswith((".html", ".htm"))
    with open_output(arguments.output, [arguments.key, arguments.response]) as stream:
        if arguments.json:
            stream.write(json.dumps(report) + "\n")
        elif arguments.to == "html" or (named_html and not arguments.to):
            counts = f"<pre>{escape(_text(report, protocol))}</pre>"
            comparison.write(
                diagnoses, f"<details><summary>Counts</summary>{counts}</details>", stream
            )
        else:
            stream.write(_text(report, protocol))


def _text(report: dict[str, Any], protocol: Protocol) -> str:
    parts = [f"documents: {report['documents']:,}; {protocol}\n"]
    parts.append(_table("chains", {"all": report["chains"]}))
    for name, title in _TABLES.items():
        total = {"all": report[title]} if title in report else {}
        if rows := report[name] | total:
            parts.append(_table(title, rows))

    pronouns = report["pronouns"]
    if pronouns["key"] or pronouns["response"]:
        shown = {k: v if isinstance(v, int) else f"{100 * v:.2f}" for k, v in pronouns.items()}
        parts.append(_table("pronouns", {"resolved": shown}))
    if "untagged" in report["mentions_by_type"]:
        parts.append("Types and pronouns need tags: give a tagged key, or --tags FOLDER.\n")
    return "\n".join(parts)


def _table(title: str, rows: dict[str, dict]) -> str:
    columns = [name.replace("_", " ") for name in next(iter(rows.values()))]
    return table([[title, *columns], *([name, *row.values()] for name, row in rows.items())])
