"""Runs tables of Klemen and Žitnik (2022), and writes each row's predictions.

A row whose predictions exist is skipped, so a stopped table goes on where it was.
"""

import argparse
import json
import re
import sys
from pathlib import Path

from paper_rows import TABLES, Row

from slovene_coref.cli.output import draft_of, open_output
from slovene_coref.errors import InputError
from slovene_coref.experiments import runs
from slovene_coref.experiments.cross_validation import CrossValidation
from slovene_coref.formats import predictions
from slovene_coref.formats.splits import without_split

CONFIGS = Path(__file__).parent.parent / "training_configs"


def read_config(name: str, row: Row) -> runs.Config:
    variables = {"TARGET": row.scored_on}
    path = CONFIGS / f"{name}.jsonnet"
    return runs.read_config(path, json.dumps(row.overrides), variables=variables)


def run(row: Row, folder: Path, output: Path) -> None:
    config = read_config(row.config, row)
    if row.is_cross_validated:
        folds = folder / f"{row.run}_crossval"
        list(CrossValidation([config]).run(folds))
        with draft_of(str(output)) as draft:
            draft.write_bytes((folds / "predictions.jsonl").read_bytes())
        return

    if not (archive := folder / row.run / "model.tar.gz").exists():
        runs.train(config, archive.parent)
    # The same model's config for the corpus that is scored knows how to read it.
    scoring = read_config(row.config.replace(row.trained_on, row.scored_on), row)
    path = without_split(scoring["train_data_path"]) + "#test" * (row.scored_on == "senticoref")
    with open_output(str(output)) as file:
        predictions.write((found for _, found in runs.predict(archive, scoring, path)), file)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", nargs="+", type=int, choices=TABLES)
    parser.add_argument("--rows", default="", metavar="REGEX", help="only the runs that match")
    parser.add_argument("--runs", type=Path, default=Path("runs"), help="default: runs")
    parser.add_argument("--output", type=Path, default=Path("runs/predictions"))
    arguments = parser.parse_args()
    arguments.output.mkdir(parents=True, exist_ok=True)
    failed = False
    for row in (row for table in arguments.tables for row in TABLES[table]):
        output = arguments.output / row.predictions
        if re.search(arguments.rows, row.run) and not output.exists():
            print(output, file=sys.stderr)
            try:
                run(row, arguments.runs, output)
            except InputError as error:
                print(f"  not run: {error}", file=sys.stderr)
                failed = True
    return failed


if __name__ == "__main__":
    sys.exit(main())
