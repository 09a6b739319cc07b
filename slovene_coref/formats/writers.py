"""The formats that can be written, and what each of them cannot hold."""

from collections import Counter
from collections.abc import Callable, Iterable
from typing import NamedTuple, TextIO

from slovene_coref.document import Document
from slovene_coref.formats import (
    conll2012,
    corefud,
    jsonl,
    predictions,
    resolved_text,
    webanno,
)
from slovene_coref.formats import losses as lose
from slovene_coref.formats.losses import Limit, Losses
from slovene_coref.notes import note
from slovene_coref.view import page, terminal


class Writer(NamedTuple):
    write: Callable[[Iterable[Document], TextIO], Losses | None]
    suffix: str
    limits: tuple[Limit, ...] = ()
    format: str | None = None  # None for what is not meant to hold a whole document


_NOT_JSON = (
    lose.empty_mentions, lose.confidences, lose.chain_names, lose.chain_attributes,
    lose.name_types, lose.extra_keys, lose.unlinked_mentions,
)  # fmt: skip
_PLAIN_SPANS = (lose.zeros, lose.gaps, lose.heads, lose.mention_attributes, lose.split_antecedents)
_BRACKETS = (lose.parts_of_words, lose.crossing_in_chain)

WRITERS = {
    "jsonl": Writer(
        jsonl.write, ".jsonl", (lose.empty_mentions, lose.tags, lose.name_types), "jsonl"
    ),
    "corefud": Writer(
        corefud.write, ".conllu", (*_NOT_JSON, lose.crossing_sentences, *_BRACKETS), "corefud"
    ),
    "conll2012": Writer(
        conll2012.write,
        ".conll",
        (*_NOT_JSON, *_PLAIN_SPANS, *_BRACKETS, lose.chain_types, lose.features, lose.spacing),
        "conll2012",
    ),
    "webanno": Writer(
        webanno.write, ".tsv", (*_NOT_JSON, *_PLAIN_SPANS, lose.tags, lose.paragraphs), "webanno"
    ),
    "predictions": Writer(predictions.write, ".jsonl", (lose.wordless, lose.gaps)),
    "text": Writer(resolved_text.write, ".txt"),
    "html": Writer(page.write, ".html"),
    "terminal": Writer(terminal.write, ".txt"),
}
WRITERS |= {"coref_jsonl": WRITERS["jsonl"], "senticoref": WRITERS["webanno"]}  # readers' names


def write_quietly(documents: Iterable[Document], name: str, stream: TextIO) -> Losses:
    writer = WRITERS[name]
    losses: Losses = Counter()

    def fit(document: Document) -> Document:
        if writer.format:
            lose.unread(document, losses, writer.format)
        for limit in writer.limits:
            document = limit(document, losses)
        return document

    losses.update(writer.write(map(fit, documents), stream))
    return +losses


def report_losses(losses: Losses, name: str) -> None:
    if losses:
        lines = (f"\n{count:>10,} {what}" for what, count in losses.items())
        note(f"{name} cannot hold:{''.join(lines)}")
