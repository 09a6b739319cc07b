"""The Stanza processor: call `register()`, then list `slovene_coref` among the processors."""

from functools import cache
from itertools import accumulate, pairwise
from typing import TYPE_CHECKING, Any

from slovene_coref.document import Chain, Document, Mention, Word
from slovene_coref.extras import require_extra
from slovene_coref.runtime.resolver import Resolver

if TYPE_CHECKING:
    import stanza
    from stanza.models.coref.coref_chain import CorefChain

NAME = "slovene_coref"
_OPTIONS = ("model", "threads", "device")


@cache  # Stanza would run a processor once for each time that it was registered
def register() -> None:
    require_extra("stanza", "the Stanza processor")
    from stanza.pipeline.processor import Processor, register_processor

    @register_processor(NAME)
    class SloveneCorefProcessor(Processor):
        """Fills `doc.coref` as Stanza's own processor does, and `doc.slovene_coref` with ours."""

        PROVIDES_DEFAULT = frozenset([NAME])
        REQUIRES_DEFAULT = frozenset(["tokenize"])

        def __init__(self, config: dict[str, Any], pipeline: "stanza.Pipeline", device: str):
            super().__init__(config, pipeline, device)
            # Stanza cuts an option at its first underscore, so ours never reach `config`.
            options = {key: pipeline.kwargs.get(f"{NAME}_{key}") for key in _OPTIONS}
            self._resolver = Resolver.load(**options)

        def mark_inactive(self) -> None:
            """Stanza calls this before it reports a missing requirement."""

        def process(self, doc: "stanza.Document") -> "stanza.Document":
            return self.bulk_process([doc])[0]

        def bulk_process(self, docs: list["stanza.Document"]) -> list["stanza.Document"]:
            documents = self._resolver.resolve_many(map(_to_document, docs))
            for doc, document in zip(docs, documents, strict=True):
                doc.coref = [_to_chain(*item, document) for item in enumerate(document.chains)]
                doc.slovene_coref = document
            return docs


def _to_document(doc: "stanza.Document") -> Document:
    tokens = list(doc.iter_tokens())
    if doc.text is None or any(token.start_char is None for token in tokens):  # as from CoNLL-U
        return Document.from_sentences([[word.text for word in s.words] for s in doc.sentences])
    words = []
    for token in tokens:
        for word in token.words:
            # The words of a token that does not spell them share its characters, as in CorefUD.
            holder = token if word.start_char is None else word
            words.append(Word(word.text, holder.start_char, holder.end_char))
    bounds = accumulate((len(sentence.words) for sentence in doc.sentences), initial=0)
    return Document("", doc.text, tuple(words), tuple(pairwise(bounds)))


def _to_chain(index: int, chain: Chain, document: Document) -> "CorefChain":
    from stanza.models.coref.coref_chain import CorefChain, CorefMention

    # Two mentions inside one word are one to Stanza.
    mentions = {_place_of(mention, document): mention for mention in chain.mentions}
    texts = (" ".join(mention.text.split()) for mention in mentions.values())
    named = (place for place, text in enumerate(texts) if chain.name and chain.name in text)
    stanza_mentions = [CorefMention(*place) for place in mentions]
    return CorefChain(index, stanza_mentions, chain.name or "_", next(named, None))


def _place_of(mention: Mention, document: Document) -> tuple[int, int, int]:
    """A sentence and a range of its words: Stanza's mentions cannot leave their sentence."""
    sentence = document.sentence_of(mention.word_start)
    start, end = document.sentences[sentence]
    return sentence, mention.word_start - start, min(mention.word_end, end) - start
