import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import count, groupby
from typing import TextIO

from slovene_coref.document import Chain, Document, Mention, Node, Zero
from slovene_coref.formats import conllu
from slovene_coref.formats.brackets import Bracketed, bracket_cells
from slovene_coref.formats.conllu import Row, Sentence
from slovene_coref.formats.corefud.reader import FIELDS, NEWDOC, declared_fields
from slovene_coref.formats.grammar import head_of
from slovene_coref.formats.losses import Losses, named

_TYPES = {"PER": "person", "ORG": "organization", "LOC": "place"}  # CorefUD's names for them
_RESERVED = re.compile(r"[-()|\s]")
_VALID_ID = re.compile(r"\w+")
_BRIDGE = re.compile(r"([^<]+)<([^:]+)(.*)")  # antecedent, anaphor and the kind of link


def write(documents: Iterable[Document], stream: TextIO) -> Losses:
    losses: Losses = Counter()
    ids = _ChainIds()
    fields: tuple[str, ...] = ()
    for name, document in named(documents, losses):
        if not (sentences := _sentences(document, name)):
            losses["documents without words (left out)"] += 1
            continue
        # One declaration must hold for the whole file.
        more = (name for name in declared_fields(sentences[0]) or FIELDS if name not in FIELDS[:3])
        fields = fields or (*FIELDS[:3], *more)
        _open_document(sentences[0], name, fields if document.annotated else None)
        _annotate(document, sentences, fields, ids.of(document.chains), losses)
        stream.writelines(line + "\n" for sentence in sentences for line in sentence.lines())
    return losses


class _ChainIds:
    """An id stands for one entity in the whole file. A chain keeps its own while that is free."""

    def __init__(self) -> None:
        self._used: set[str] = set()
        self._fresh = (id for number in count(1) if (id := f"e{number}") not in self._used)

    def of(self, chains: Iterable[Chain]) -> list[str]:
        own = [self._claim(str(chain.attributes.get("id", ""))) for chain in chains]
        return [id or self._claim(next(self._fresh)) for id in own]

    def _claim(self, id: str) -> str:
        if id in self._used or not _VALID_ID.fullmatch(id):
            return ""
        self._used.add(id)
        return id


def _sentences(document: Document, name: str) -> list[Sentence]:
    """The rows that the document came from, or new ones, with a row for each of its zeros."""
    if document.source and document.source.format == "corefud":
        sentences = list(conllu.parse(enumerate(document.source.lines, start=1)))
    else:
        sentences = list(conllu.from_document(document, name))
    zeros = {zero for chain in document.chains for m in chain.mentions for zero in m.zeros}
    if zeros:
        zeros -= {node for node, _ in conllu.nodes(sentences)}
    for zero in zeros:
        index = document.sentence_of(zero)
        id = f"{zero.word - document.sentences[index][0]}.{zero.rank}"
        sentences[index].rows.append(Row([id, *"_" * 7, "".join(zero.deps.split()) or "_", "_"]))
        sentences[index].rows.sort(key=lambda row: row.place)
    return sentences


def _open_document(sentence: Sentence, name: str, fields: tuple[str, ...] | None) -> None:
    comments = sentence.comments
    if sentence.comment(*NEWDOC) is None:
        comments.insert(0, f"# newdoc id = {name}")
    declaration = [f"# global.Entity = {'-'.join(fields)}"] if fields else []
    for index, comment in enumerate(comments):
        if comment.lstrip("# ").startswith("global.Entity"):
            comments[index : index + 1] = declaration
            return
    index = next(i for i, comment in enumerate(comments) if "newdoc" in comment) + 1
    comments[index:index] = declaration


def _annotate(
    document: Document,
    sentences: list[Sentence],
    fields: tuple[str, ...],
    ids: list[str],
    losses: Losses,
) -> None:
    nodes, rows = zip(*conllu.nodes(sentences), strict=True)
    row_of = {node: index for index, node in enumerate(nodes)}
    chains = list(zip(ids, document.chains, strict=True))
    renamed = {str(chain.attributes["id"]): id for id, chain in chains if "id" in chain.attributes}

    spans: list[Bracketed] = []
    split_antecedents = defaultdict(list)
    for id, chain in chains:
        for mention in chain.mentions:
            members = _rows_of(mention, nodes, row_of)
            head = members.index(row_of[head_of(mention, document)]) + 1
            spans += _parts(members, id, _label(chain, mention, head, fields, losses))
        included = chain.attributes.get("includes")
        for part in map(str, included if isinstance(included, list) else ()):
            if part in renamed:
                first = _rows_of(chain.mentions[0], nodes, row_of)[0]
                split_antecedents[first].append(f"{renamed[part]}<{id}")

    cells = bracket_cells(spans)
    for index, row in enumerate(rows):
        for link in filter(None, (row.misc("SplitAnte") or "").split(",")):
            if not renamed.keys() >= set(link.split("<")):
                losses["split antecedents of chains that are gone"] += 1
        row.set_misc("Entity", "".join(cells.get(index, ())))
        row.set_misc("SplitAnte", ",".join(split_antecedents.get(index, ())))
        if bridges := row.misc("Bridge"):
            row.set_misc("Bridge", ",".join(_bridges(bridges, renamed, losses)))


def _rows_of(mention: Mention, nodes: tuple[Node, ...], row_of: dict[Node, int]) -> list[int]:
    """A bracket also takes in the zeros between its words, though the mention may not list them."""
    own = {row_of[node] for node in mention.nodes}
    return [
        row
        for row in range(min(own), max(own) + 1)
        if row in own
        or (
            isinstance(node := nodes[row], Zero)
            and not any(start <= node.word <= end for start, end in mention.gaps)
        )
    ]


def _parts(rows: list[int], id: str, label: str) -> Iterator[Bracketed]:
    runs = [[row for _, row in run] for _, run in groupby(enumerate(rows), lambda p: p[1] - p[0])]
    for number, run in enumerate(runs, start=1):
        part = f"{id}[{number}/{len(runs)}]" if len(runs) > 1 else id
        yield Bracketed(run[0], run[-1], part, f"{part}-{label}")


def _label(
    chain: Chain, mention: Mention, head: int, fields: tuple[str, ...], losses: Losses
) -> str:
    """The fields after the id. Attributes that have no field of their own go into `other`."""
    attributes = mention.attributes or {}
    values = {name: attributes.get(name, "") for name in fields[3:]}
    if others := [f"{name}:{value}" for name, value in attributes.items() if name not in values]:
        if "other" in values:
            values["other"] = ",".join(filter(None, [values["other"], *others]))
        else:
            losses["attributes of mentions"] += len(others)
    type = str(chain.type or "")
    cells = (_TYPES.get(type, type), str(head), *values.values())
    return "-".join(_RESERVED.sub(_percent, cell) for cell in cells).rstrip("-")


def _percent(match: re.Match[str]) -> str:
    return "".join(f"%{byte:02X}" for byte in match[0].encode())


def _bridges(cell: str, renamed: dict[str, str], losses: Losses) -> Iterator[str]:
    for match in map(_BRIDGE.fullmatch, cell.split(",")):
        if match and match[1] in renamed and match[2] in renamed:
            yield f"{renamed[match[1]]}<{renamed[match[2]]}{match[3]}"
        else:
            losses["bridging links of chains that are gone"] += 1
