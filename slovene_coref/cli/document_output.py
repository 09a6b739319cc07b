"""Documents to standard output, to a file, or to a folder with a file for each."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path

from slovene_coref.cli.output import drafts_in, open_file, open_output
from slovene_coref.document import Document
from slovene_coref.formats.losses import Losses
from slovene_coref.formats.registry import write_documents
from slovene_coref.formats.writers import WRITERS, report_losses, write_quietly

_UNSAFE_IN_NAME = re.compile(r'^\.|[\x00-\x1f/\\:*?"<>|]')


def write_output(
    documents: Iterable[Document], format: str, output: str | None, inputs: Sequence[str]
) -> None:
    if output and (output.endswith(("/", "\\")) or Path(output).is_dir()):
        with drafts_in(output, inputs) as folder:
            _write_each(documents, format, folder)
    else:
        with open_output(output, inputs) as stream:
            write_documents(documents, format, stream)


def _write_each(documents: Iterable[Document], format: str, folder: Path) -> None:
    losses: Losses = Counter()
    for place, document in enumerate(documents, start=1):
        name = _UNSAFE_IN_NAME.sub("_", document.id or str(place)) + WRITERS[format].suffix
        if (folder / name).exists():
            raise document.error(f"would be the second file named {name}")
        with open_file(folder / name) as stream:
            losses += write_quietly([document], format, stream)
    report_losses(losses, format)
