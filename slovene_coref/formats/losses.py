"""What a format cannot hold. Each limit counts what it takes, and leaves what can be written."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import pairwise

from slovene_coref.document import Chain, Document, Mention, Word

Losses = Counter[str]
Limit = Callable[[Document, Losses], Document]


def _of_mentions(name: str, change: Callable[[Mention, Document], Mention | None]) -> Limit:
    """`change` gives back the very mention if the format can hold it, and None to leave it out."""

    def limit(document: Document, losses: Losses) -> Document:
        def kept(chain: Chain) -> Iterator[Mention]:
            for mention in chain.mentions:
                changed = change(mention, document)
                losses[name] += changed is not mention
                if changed:
                    yield changed

        return _keeping(document, kept)

    return limit


def _keeping(document: Document, kept: Callable[[Chain], Iterator[Mention]]) -> Document:
    chains = []
    for chain in document.chains:
        if mentions := tuple(kept(chain)):
            chains.append(
                chain if mentions == chain.mentions else replace(chain, mentions=mentions)
            )
    return replace(document, chains=tuple(chains))


def _counting(name: str, count: Callable[[Document], int]) -> Limit:
    """For what a writer simply passes over."""

    def limit(document: Document, losses: Losses) -> Document:
        losses[name] += count(document)
        return document

    return limit


def _mentions_with(name: str, has: Callable[[Mention], object]) -> Limit:
    return _counting(name, lambda d: sum(bool(has(m)) for c in d.chains for m in c.mentions))


def _chains_with(name: str, has: Callable[[Chain], object]) -> Limit:
    return _counting(name, lambda document: sum(bool(has(chain)) for chain in document.chains))


def _words_with(name: str, has: Callable[[Word], object]) -> Limit:
    return _counting(name, lambda document: sum(bool(has(word)) for word in document.words))


def _widened(mention: Mention, document: Document) -> Mention:
    if not document.cuts_a_word(mention):
        return mention
    whole = document.mention_of_words(mention.word_start, mention.word_end)
    return replace(mention, start=whole.start, end=whole.end, text=whole.text)


def _clipped(mention: Mention, document: Document) -> Mention:
    if not mention.words:
        return mention
    _, end = document.sentences[document.sentence_of(mention.word_start)]
    if mention.word_end <= end:
        return mention
    return document.mention_of_words(mention.word_start, end)


def crossing_in_chain(document: Document, losses: Losses) -> Document:
    """Brackets with one id can only nest."""

    def kept(chain: Chain) -> Iterator[Mention]:
        ends: list[int] = []
        for mention in sorted(chain.mentions, key=lambda m: (m.word_start, -m.word_end)):
            # On one row a mention can close before the next opens, so they may share that word.
            while ends and ends[-1] <= mention.word_start + (mention.word_end > ends[-1]):
                ends.pop()
            if mention.gaps or not mention.words:
                yield mention
            elif ends and mention.word_end > ends[-1]:
                losses["mentions that cross another of their chain (left out)"] += 1
            else:
                ends.append(mention.word_end)
                yield mention

    return _keeping(document, kept)


def crossing_sentences(document: Document, losses: Losses) -> Document:
    """CorefUD's tools refuse a mention that leaves its sentence."""
    has_rows = document.source is not None and document.source.format == "corefud"
    mentions = document.mentions
    if has_rows or any(mention.zeros for mention in mentions):  # their sentences are fixed
        return _clip_to_sentences(document, losses)
    inside = {word for m in mentions for word in range(m.word_start + 1, m.word_end)}
    starts = [start for start, _ in document.sentences if start not in inside]
    joined = len(document.sentences) - len(starts)
    losses["sentence breaks inside a mention (sentences joined)"] += joined
    return replace(document, sentences=tuple(pairwise([*starts, len(document.words)])))


def named(documents: Iterable[Document], losses: Losses) -> Iterator[tuple[str, Document]]:
    """Each document with a name that fits on a line and that none before it has."""
    taken = set()
    for place, document in enumerate(documents, start=1):
        name = " ".join(document.id.split()) or str(place)
        losses["repeated ids of documents (numbered)"] += name in taken
        while name in taken:
            name += f"-{place}"
        taken.add(name)
        yield name, document


def unread(document: Document, losses: Losses, format: str) -> None:
    source = document.source
    if source and not (source.format == format and source.lines):
        losses.update(f"documents with {name}" for name in source.unread)


def _odd_spaces(document: Document) -> int:
    text = document.text
    return sum(text[left.end : right.start] != " " for left, right in pairwise(document.words))


def _breaks_between_sentences(document: Document) -> int:
    words, text = document.words, document.text
    gaps = (text[words[start - 1].end : words[start].start] for start, _ in document.sentences[1:])
    return sum(gap != ("\n\n".ljust(len(gap)) if gap[1:] else " " * len(gap)) for gap in gaps)


_clip_to_sentences = _of_mentions("mentions that leave their sentence (cut at its end)", _clipped)

empty_mentions = _of_mentions(
    "mentions that fit no characters (left out)", lambda m, _: m if m.nodes else None
)
zeros = _of_mentions("zero mentions (left out)", lambda m, _: m if m.words else None)
gaps = _of_mentions(
    "discontinuous mentions (gaps filled)", lambda m, _: replace(m, gaps=()) if m.gaps else m
)
parts_of_words = _of_mentions("mentions that cut a word (widened)", _widened)

wordless = _mentions_with(
    "zero mentions (written as empty ranges)", lambda m: m.zeros and not m.text
)
heads = _mentions_with("heads of mentions", lambda mention: mention.head is not None)
confidences = _mentions_with("confidences", lambda mention: mention.confidence is not None)
mention_attributes = _mentions_with("attributes of mentions", lambda mention: mention.attributes)
chain_names = _chains_with("names of chains", lambda chain: chain.name)
chain_types = _chains_with("types of chains", lambda chain: chain.type)
split_antecedents = _chains_with("split antecedents", lambda c: c.attributes.get("includes"))
chain_attributes = _chains_with(
    "attributes of chains", lambda chain: chain.attributes.keys() - {"id", "includes"}
)
name_types = _words_with("name types of words", lambda word: word.tags.name_type)
tags = _words_with("words with lemmas or tags", lambda word: any(word.tags[:4]))
features = _words_with(
    "words with features or a second tag", lambda w: w.tags.feats or (w.tags.upos and w.tags.xpos)
)
spacing = _counting("places without a single space between words", _odd_spaces)
paragraphs = _counting("line breaks between sentences (same width)", _breaks_between_sentences)
extra_keys = _counting("other JSON keys", lambda document: len(document.extra.keys() - {"id"}))
unlinked_mentions = _counting(
    "mentions without chains", lambda d: 0 if d.annotated else len(d.given_mentions or ())
)
