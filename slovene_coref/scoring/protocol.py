"""The choices that a score depends on."""

from dataclasses import dataclass
from typing import Literal

Match = Literal["exact", "head", "partial"]

# "corpus" pools the counts, as the CoNLL scorer does. "document" averages each document's scores.
Average = Literal["corpus", "document"]

# The two official scorers disagree on repeated mentions, and on BLANC where one kind of link is
# absent. "strict" is the CoNLL scorer, but a repeated mention is an error and is not dropped.
Rules = Literal["strict", "conll", "corefud"]

RULES_OF_FORMAT: dict[str, Rules] = {"conll2012": "conll", "corefud": "corefud"}


@dataclass(frozen=True)
class Protocol:
    match: Match = "exact"
    singletons: bool = True
    average: Average = "corpus"
    rules: Rules = "strict"

    def __str__(self) -> str:
        singletons = "counted" if self.singletons else "left out"
        average = "pooled over the corpus" if self.average == "corpus" else "averaged by document"
        return f"{self.match} match, singletons {singletons}, {average}, {self.rules} rules"
