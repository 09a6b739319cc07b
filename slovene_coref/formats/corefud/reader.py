import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import pairwise
from typing import Any
from urllib.parse import unquote

from slovene_coref.document import Chain, Document, Mention, Node, Source, Zero
from slovene_coref.errors import InputError, located
from slovene_coref.formats import conllu
from slovene_coref.formats.brackets import Bracketed, BracketReader
from slovene_coref.formats.conllu import Sentence
from slovene_coref.formats.files import InputFile
from slovene_coref.formats.mention_budget import MentionBudget
from slovene_coref.text.segmentation import check_length

NEWDOC = ("newdoc id", "newdoc")
FIELDS = ("eid", "etype", "head", "other")

_OLD_NAMES = {"GRP": "eid", "entity": "etype"}
_PART = re.compile(r"(.*)\[(\d{1,9})/(\d{1,9})\]")  # "e7[1/2]" is the first of two parts


def read(file: InputFile) -> Iterator[Document]:
    fields = None  # a declaration holds for the rest of the file
    with located(file.name):
        for place, sentences in enumerate(_by_document(conllu.parse(file.lines())), start=1):
            fields = declared_fields(sentences[0]) or fields
            id = sentences[0].comment(*NEWDOC) or file.stem + f"-{place}" * (place > 1)
            lines = tuple(line for sentence in sentences for line in sentence.lines())
            unread = ("CoNLL-U relations, comments and MISC",)
            source = Source("corefud", file.name, sentences[0].line, lines, unread)
            document = replace(conllu.to_document(sentences, id), source=source)
            chains = list(_chains(document, sentences, fields or FIELDS, file.name))
            yield document.with_chains(chains) if chains or fields else document


def declared_fields(sentence: Sentence) -> tuple[str, ...] | None:
    if not (declaration := sentence.comment("global.Entity")):
        return None
    fields = tuple(_OLD_NAMES.get(name, name) for name in declaration.split("-"))
    if "eid" not in fields:
        raise InputError("'global.Entity' names no 'eid' field", line=sentence.line)
    return fields


def _by_document(sentences: Iterable[Sentence]) -> Iterator[list[Sentence]]:
    group: list[Sentence] = []
    rows = 0
    for sentence in sentences:
        if group and sentence.comment(*NEWDOC) is not None:
            yield group
            group, rows = [], 0
        group.append(sentence)
        check_length(0, rows := rows + len(sentence.rows))
    if group:
        yield group


def _chains(
    document: Document, sentences: list[Sentence], fields: tuple[str, ...], file: str
) -> Iterator[Chain]:
    brackets = BracketReader(file, fields.index("eid"))
    nodes: list[Node] = []
    includes = defaultdict(list)
    for node, row in conllu.nodes(sentences):
        if cell := row.misc("Entity"):
            brackets.add(cell, len(nodes), row.line)
        for link in filter(None, (row.misc("SplitAnte") or "").split(",")):
            antecedent, _, whole = link.partition("<")
            includes[whole].append(antecedent)
        nodes.append(node)

    mentions, budget = defaultdict(list), MentionBudget(document)
    types: dict[str, str] = {}
    for id, line, parts in _join_parts(brackets.finish()):
        values = dict(zip(fields, parts[0].label.split("-", len(fields) - 1), strict=False))
        if values.get("etype"):
            types.setdefault(id, unquote(values["etype"]))
        with located(file, line):
            members = [nodes[part.first : part.last + 1] for part in parts]
            mentions[id].append(budget(_mention(document, members, values)))
    for id, chain in mentions.items():
        attributes: dict[str, Any] = {"id": id}
        if id in includes:
            attributes["includes"] = includes[id]
        yield Chain(tuple(chain), type=types.get(id), attributes=attributes)


def _join_parts(
    spans: Iterable[tuple[int, Bracketed]],
) -> Iterator[tuple[str, int, list[Bracketed]]]:
    """Each mention's chain, first line and parts."""
    unfinished: dict[tuple[str, int], list[tuple[int, list[Bracketed]]]] = defaultdict(list)
    for line, span in spans:
        if not (match := _PART.fullmatch(span.id)):
            yield span.id, line, [span]
            continue
        id, number, total = match[1], int(match[2]), int(match[3])
        waiting = unfinished[id, total]
        if number == 1:
            waiting.append((line, []))
        for index in reversed(range(len(waiting))):
            opened, parts = waiting[index]
            if len(parts) == number - 1 and (not parts or parts[-1].last < span.first):
                parts.append(span)
                if number == total:
                    del waiting[index]
                    yield id, opened, parts
                break
        else:
            raise InputError(f"{span.id!r} does not follow the part before it", line=line)
    for (id, total), waiting in unfinished.items():
        for line, parts in waiting:
            raise InputError(f"a mention of {id!r} has {len(parts)} of {total} parts", line=line)


def _mention(document: Document, parts: list[list[Node]], values: dict[str, str]) -> Mention:
    members = [node for part in parts for node in part]
    words = [node for node in members if isinstance(node, int)]
    zeros = tuple(node for node in members if isinstance(node, Zero))
    head = None
    if number := values.get("head"):
        if not (number.isdecimal() and len(number) < 10 and 1 <= int(number) <= len(members)):
            raise InputError(f"the head is {number!r} in a mention of {len(members)} words")
        head = members[int(number) - 1]
    gaps = tuple(
        (_words_before(left[-1]) + isinstance(left[-1], int), _words_before(right[0]))
        for left, right in pairwise(parts)
    )
    attributes = {name: value for name, value in values.items() if name not in FIELDS[:3] and value}
    mention = (
        document.mention_of_words(words[0], words[-1] + 1)
        if words
        else document.mention_of_zeros(zeros)
    )
    return replace(mention, head=head, gaps=gaps, zeros=zeros, attributes=attributes or None)


def _words_before(node: Node) -> int:
    return node.word if isinstance(node, Zero) else node
