from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from statistics import mode

from slovene_coref.document import Chain, Document, Mention, Source, Tags, Word
from slovene_coref.errors import located
from slovene_coref.formats.files import InputFile
from slovene_coref.formats.mention_budget import MentionBudget
from slovene_coref.formats.webanno.table import Column, Table
from slovene_coref.text.sentences import find_sentences

# What is read besides chains, by the last part of a layer's name and by its feature.
_NAMES = ("NamedEntity", "value")
_SENTIMENT = ("Sentiment", "Polarity")
_TAGS = {
    _NAMES: "name_type",
    ("Lemma", "value"): "lemma",
    ("POS", "PosValue"): "xpos",
    ("POS", "coarseValue"): "upos",
}
_SENTICOREF_CHAINS = "webanno.custom.CorefLink"

_ChainId = tuple[str, str]  # layer and number


def read(file: InputFile) -> Iterator[Document]:
    table = Table(file)
    columns = {(c.layer.rpartition(".")[2], c.feature): c for c in table.columns if c.kind != "CH"}
    known = (*_TAGS, _SENTIMENT)
    unread = {
        f"the layer {key[0]}": 0 for key, c in columns.items() if c.is_used and key not in known
    }
    sentences = tuple(pairwise([*table.sentence_starts, len(table.words)]))
    source = Source("webanno", file.name, unread=tuple(unread))
    document = Document(file.stem, table.text, tuple(table.words), sentences, source=source)

    with located(file.name):
        chains: dict[_ChainId, list[Mention]] = defaultdict(list)
        budget = MentionBudget(document)
        for column in table.columns:
            if column.links_chains:
                for (chain, _), span in column.spans.items():
                    mention = budget(document.mention_of_characters(*span))
                    chains[column.layer, chain].append(mention)
        labels = {key: list(_labels(columns.get(key), document)) for key in known}

    # SentiCoref writes a document as one sentence, and has junk for the types of its chains.
    is_senticoref = any(column.layer == _SENTICOREF_CHAINS for column in table.columns)
    if is_senticoref and len(sentences) == 1:
        spans = [(m.word_start, m.word_end) for chain in chains.values() for m in chain]
        sentences = find_sentences([word.text for word in table.words], keep_whole=spans)
    own_types = {} if is_senticoref else _own_types(table)
    names, sentiments = (_by_chain(labels[key], chains) for key in (_NAMES, _SENTIMENT))

    words = _tagged(table.words, {tag: labels[key] for key, tag in _TAGS.items()})
    yield replace(document, words=words, sentences=sentences).with_chains(
        Chain(
            tuple(mentions),
            type=mode(names[id]) if names[id] else own_types.get(id),
            attributes={"sentiment": sentiments[id][-1]} if sentiments[id] else {},
        )
        for id, mentions in chains.items()
    )


def _labels(column: Column | None, document: Document) -> Iterator[tuple[str, range]]:
    for (label, _), (start, end) in column.spans.items() if column else ():
        if label and start < end:
            mention = document.mention_of_characters(start, end)
            yield label, range(mention.word_start, mention.word_end)


def _tagged(words: list[Word], labels: dict[str, list[tuple[str, range]]]) -> tuple[Word, ...]:
    tags: dict[int, dict] = defaultdict(dict)
    for tag, spans in labels.items():
        for label, indices in spans:
            for index in indices:
                tags[index].setdefault(tag, label)  # the outer name comes first, and wins
    words = list(words)
    for index, values in tags.items():
        words[index] = Word(*words[index][:3], Tags(**values))
    return tuple(words)


def _own_types(table: Table) -> dict[_ChainId, str]:
    """The `referenceType` of each chain whose mentions agree on one."""
    types: dict[_ChainId, set[str]] = defaultdict(set)
    for column in table.columns:
        if column.kind == "CH" and not column.links_chains:
            for label, chain in column.spans:
                types[column.layer, chain] |= {label} - {""}
    return {id: labels.pop() for id, labels in types.items() if len(labels) == 1}


def _by_chain(
    labels: list[tuple[str, range]], chains: dict[_ChainId, list[Mention]]
) -> dict[_ChainId, list[str]]:
    """A label belongs to the chain of the smallest mention around it."""
    covering = defaultdict(list)
    for id, mentions in chains.items() if labels else ():
        for mention in mentions:
            for word in mention.words:
                covering[word].append((mention, id))
    found = defaultdict(list)
    for label, words in labels:
        around = [(len(m.words), id) for m, id in covering[words.start] if words.stop <= m.word_end]
        if around:
            found[min(around)[1]].append(label)
    return found
