"""What a corpus holds: its counts, and the distributions that describe its chains."""

from collections import Counter
from dataclasses import dataclass, field
from itertools import pairwise

from slovene_coref.document import Document
from slovene_coref.formats.grammar import part_of_speech

_COUNTS = (
    "documents", "sentences", "words", "mentions", "chains", "singletons",
    "zeros", "discontinuous", "repeated",
)  # fmt: skip


@dataclass
class Statistics:
    counts: dict[str, int] = field(default_factory=lambda: dict.fromkeys(_COUNTS, 0))
    first_word_tags: Counter[str] = field(default_factory=Counter)
    chain_sizes: Counter[int] = field(default_factory=Counter)
    distances: Counter[int] = field(default_factory=Counter)  # mentions between two of a chain
    document_sizes: Counter[int] = field(default_factory=Counter)  # in mentions

    def add(self, document: Document) -> None:
        mentions = [mention for chain in document.chains for mention in chain.mentions]
        rank = {mention: index for index, mention in enumerate(document.mentions)}
        counts = self.counts
        counts["documents"] += 1
        counts["sentences"] += len(document.sentences)
        counts["words"] += len(document.words)
        counts["mentions"] += len(mentions)
        counts["chains"] += len(document.chains)
        counts["singletons"] += sum(len(chain.mentions) == 1 for chain in document.chains)
        counts["zeros"] += sum(not mention.words for mention in mentions)
        counts["discontinuous"] += sum(bool(mention.gaps) for mention in mentions)
        counts["repeated"] += len(mentions) - len(rank)

        self.document_sizes[len(mentions)] += 1
        for chain in document.chains:
            self.chain_sizes[len(chain.mentions)] += 1
            self.distances.update(
                max(rank[b] - rank[a] - 1, 0) for a, b in pairwise(chain.mentions)
            )
        tags = (document.words[m.word_start].tags for m in mentions if m.words)
        self.first_word_tags.update(filter(None, map(part_of_speech, tags)))
