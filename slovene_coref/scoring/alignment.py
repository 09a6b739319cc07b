"""Lining a response up with its key: first the documents, and then the words."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache
from itertools import accumulate, zip_longest
from unicodedata import category, normalize

from slovene_coref.document import Document, Mention, Node, Zero
from slovene_coref.errors import InputError
from slovene_coref.formats.predictions import Prediction
from slovene_coref.notes import note

Response = Document | Prediction


def pair_documents(
    keys: Sequence[Document], responses: Sequence[Response]
) -> list[tuple[Document, Response]]:
    """By id. If the sides share no id and there is text to check, in order."""
    key_ids, response_ids = [key.id for key in keys], [response.id for response in responses]
    unrelated = len(keys) == len(responses) and set(key_ids).isdisjoint(response_ids)
    if key_ids == response_ids or (unrelated and all(isinstance(r, Document) for r in responses)):
        return list(zip(keys, responses, strict=True))

    for side, ids in (("key", key_ids), ("response", response_ids)):
        for id, count in Counter(ids).items():
            if count > 1:
                raise InputError(f"the {side} has {count} documents with the id {id!r}")
    by_id = dict(zip(response_ids, responses, strict=True))
    if extra := sorted(by_id.keys() - key_ids):
        source = by_id[extra[0]].source
        reason = f"the key lacks {len(extra)} of the response's documents, such as {extra[0]!r}"
        raise InputError(reason, source.file, source.line) if source else InputError(reason)
    if missing := [key for key in keys if key.id not in by_id]:
        raise missing[0].error(
            f"is not in the response, which lacks {len(missing)} of the key's {len(keys)} "
            "documents: for one split of a corpus, write KEY#test"
        )
    return [(key, by_id[key.id]) for key in keys]


def project(response: Response, key: Document) -> Document:
    """The key's text and words with the response's chains, whose mentions may cut those words."""
    if isinstance(response, Prediction):
        return response.on(key)
    if not response.annotated:
        raise response.error("has no coreference annotation")
    move = _by_words(response, key) if _has_words_of(response, key) else _by_text(response, key)
    return key.with_chains(
        replace(chain, mentions=tuple(map(move, chain.mentions))) for chain in response.chains
    )


def _has_words_of(response: Document, key: Document) -> bool:
    if len(response.words) != len(key.words):
        return False
    differing = [i for i, word in enumerate(key.words) if word.text != response.words[i].text]
    formats = {document.source and document.source.format for document in (key, response)}
    if differing and formats == {"conll2012"}:
        index = differing[0]
        where = f"has {response.words[index].text!r} for the key's {key.words[index].text!r}"
        note(f"{response.error(where)} at word {index}: rows are paired, as the CoNLL scorer does")
        return True
    return not differing


def _by_words(response: Document, key: Document) -> Callable[[Mention], Mention]:
    def move(mention: Mention) -> Mention:
        if not mention.words:
            return _wordless(mention, key)
        first, last = mention.word_start, mention.word_end - 1
        start = key.words[first].start + max(mention.start - response.words[first].start, 0)
        end = key.words[last].end - max(response.words[last].end - mention.end, 0)
        return replace(mention, start=start, end=end, text=key.text[start:end])

    return move


def _by_text(response: Document, key: Document) -> Callable[[Mention], Mention]:
    """Both texts are reduced to their letters, and a mention is the letters that it covers."""
    ours, theirs = list(map(_letters, response.text)), list(map(_letters, key.text))
    before, key_before = (list(accumulate(map(len, side), initial=0)) for side in (ours, theirs))
    if (letters := "".join(ours)) != (key_letters := "".join(theirs)):
        pairs = enumerate(zip_longest(letters, key_letters))
        same = next(index for index, (one, other) in pairs if one != other)
        here, there = (bisect_right(counts, same) - 1 for counts in (before, key_before))
        raise response.error(
            f"differs from the key's {key.id!r} at character {here}: it has "
            f"{_around(response.text, here)} where the key has {_around(key.text, there)}"
        )
    starts = [key_before[word.start] for word in key.words]
    ends = [key_before[word.end] for word in key.words]

    def word(index: int) -> int:
        """The key's word in which the response's word begins."""
        if index == len(response.words):
            return len(key.words)
        return bisect_right(ends, before[response.words[index].start])

    def zero(node: Zero) -> Zero:
        return replace(node, word=word(node.word))

    def move(mention: Mention) -> Mention:
        zeros = tuple(map(zero, mention.zeros))
        first, last = before[mention.start], before[mention.end]
        word_start, word_end = bisect_right(ends, first), bisect_left(starts, last)
        if first == last or word_start >= word_end:
            empty = replace(mention, word_start=word_start, zeros=zeros, gaps=(), head=None)
            return _wordless(empty, key)
        start, end = key.words[word_start].start, key.words[word_end - 1].end
        if first > starts[word_start]:
            start = bisect_right(key_before, first) - 1
        if last < ends[word_end - 1]:
            end = bisect_left(key_before, last)
        head: Node | None = mention.head
        if isinstance(head, int):
            head = min(max(word(head), word_start), word_end - 1)
        gaps = tuple((word(a), word(b)) for a, b in mention.gaps)
        return Mention(
            *(start, end, word_start, word_end, key.text[start:end], mention.confidence),
            head=zero(head) if isinstance(head, Zero) else head,
            gaps=gaps,
            zeros=zeros,
            attributes=mention.attributes,
        )

    return move


def _wordless(mention: Mention, key: Document) -> Mention:
    word = mention.word_start
    offset = key.words[word - 1].end if word else 0
    if mention.zeros:
        placed = key.mention_of_zeros(mention.zeros)
        word, offset = placed.word_start, placed.start
    return replace(mention, start=offset, end=offset, word_start=word, word_end=word, text="")


@cache
def _letters(character: str) -> str:
    """What is left of a character in any normal form, without spaces and invisible marks."""
    parts = normalize("NFKD", character)
    return "".join(c for c in parts if not c.isspace() and category(c) not in ("Cc", "Cf"))


def _around(text: str, offset: int) -> str:
    return repr(text[max(offset - 20, 0) : offset + 20])
