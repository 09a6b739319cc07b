"""A key and a response side by side, with the response's errors marked."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain, count, pairwise
from typing import TextIO

from slovene_coref.scoring.assignment import best_pairs
from slovene_coref.scoring.diagnosis import Diagnosis
from slovene_coref.view.marks import Mark
from slovene_coref.view.page import FAULT_SIGNS, article, entity, marked_text, write_page

_LEGEND = "".join(f"<span><b>{sign}</b> {fault}</span>" for fault, sign in FAULT_SIGNS.items())


def write(diagnoses: Iterable[Diagnosis], summary: str, stream: TextIO) -> None:
    """`summary` is markup for the top of the page."""
    top = [summary, f'<p class="help legend">{_LEGEND}</p>']
    write_page("Key and response", chain(top, map(_article, diagnoses)), stream)


def _article(diagnosis: Diagnosis) -> str:
    matching = diagnosis.matching
    document, numbers = matching.document, _response_numbers(diagnosis)
    sides = list(_key_marks(diagnosis)), list(_response_marks(diagnosis, numbers))

    # A row is a sentence, or as many as it takes to hold a mention whole.
    inside = {
        word
        for mark in chain(*sides)
        for word in range(mark.mention.word_start + 1, mark.mention.word_end)
    }
    starts = [document.words[w].start for w, _ in document.sentences[1:] if w not in inside]
    in_row = defaultdict(list)
    for side, marks in enumerate(sides):
        for mark in marks:
            in_row[bisect_right(starts, mark.mention.start), side].append(mark)
    cells = (
        marked_text(document, in_row[row, side], span)
        for row, span in enumerate(pairwise([0, *starts, len(document.text)]))
        for side in range(2)
    )
    body = f"<div class=sides><h3>Key</h3><h3>Response</h3>{''.join(cells)}</div>"
    return article(document.id, body, _entities(*sides))


def _response_numbers(diagnosis: Diagnosis) -> list[int]:
    """A response chain has the number of the key chain that CEAF would pair it with."""
    paired = {response: key + 1 for key, response in best_pairs(diagnosis.shared)}
    fresh = count(len(diagnosis.matching.key.chains) + 1)
    chains = range(len(diagnosis.matching.response.chains))
    return [paired.get(response) or next(fresh) for response in chains]


def _key_marks(diagnosis: Diagnosis) -> Iterator[Mark]:
    key = diagnosis.matching.key
    for number, places in enumerate(key.chains, 1):
        for place in places:
            yield Mark(key.mentions[place], number, _fault(diagnosis.key_mentions[place]), place)


def _response_marks(diagnosis: Diagnosis, numbers: list[int]) -> Iterator[Mark]:
    response = diagnosis.matching.response
    unlinked = {anaphor.place for anaphor in diagnosis.anaphors if anaphor.outcome == "not_linked"}
    for number, places in zip(numbers, response.chains, strict=True):
        for place in places:
            twin = diagnosis.partners.get(place)
            wrong_link = twin in unlinked or not diagnosis.response_links.get(place, True)
            fault = _fault(diagnosis.response_mentions[place]) or "wrong link" * wrong_link
            yield Mark(response.mentions[place], number, fault, twin)


def _fault(found: str) -> str:
    return "" if found == "correct" else found.replace("_", " ")


def _entities(*sides: list[Mark]) -> Iterator[str]:
    chains: dict[int, tuple[list, list]] = defaultdict(lambda: ([], []))
    for side, marks in enumerate(sides):
        for mark in marks:
            chains[mark.chain][side].append(mark.mention)
    for number, (key, response) in sorted(chains.items()):
        yield entity(number, key or response, None, f"×{len(key)} | ×{len(response)}")
