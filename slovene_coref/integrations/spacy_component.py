"""The spaCy component: `nlp.add_pipe("slovene_coref")`."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from itertools import pairwise, tee
from operator import attrgetter
from typing import TYPE_CHECKING, Any

from slovene_coref.document import Document, Word
from slovene_coref.extras import require_extra
from slovene_coref.text.segmentation import segment

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc, Token


class CorefComponent:
    """Puts each chain in `doc.spans`, as `coref_clusters_1` and so on, like spaCy's own coref."""

    def __init__(
        self, model: str | None, threads: int | None, device: str | None, prefix: str
    ) -> None:
        from spacy.tokens import Doc

        from slovene_coref.runtime.resolver import Resolver

        self._resolver = Resolver.load(model, threads, device)
        self._settings, self._prefix = (model, threads, device, prefix), prefix
        Doc.set_extension("resolved_text", default=None, force=True)

    def __reduce__(self) -> tuple[Any, ...]:
        """ONNX Runtime's sessions cannot be pickled, so another process loads the model anew."""
        return type(self), self._settings

    def __call__(self, doc: "Doc") -> "Doc":
        return self._annotate(doc, self._resolver.resolve(_to_document(doc)))

    def pipe(self, docs: Iterable["Doc"], batch_size: int | None = None) -> Iterator["Doc"]:
        """The resolver reads as far ahead as keeps its threads busy, whatever `batch_size` is."""
        ahead, behind = tee(docs)
        for document in self._resolver.resolve_many(map(_to_document, ahead)):
            yield self._annotate(next(behind), document)

    def _annotate(self, doc: "Doc", document: Document) -> "Doc":
        from spacy.tokens import Span, SpanGroup

        for key in list(doc.spans):  # of an earlier run
            if key.rpartition("_")[0] == self._prefix:
                del doc.spans[key]
        places = [token.i for token in _words(doc)]
        for number, chain in enumerate(document.chains, 1):
            # Two mentions inside one token are one span.
            confidences = {
                (places[mention.word_start], places[mention.word_end - 1] + 1): mention.confidence
                for mention in chain.mentions
            }
            key = f"{self._prefix}_{number}"
            attrs = {"name": chain.name, "type": chain.type, "confidences": [*confidences.values()]}
            spans = [Span(doc, start, end, chain.type or "") for start, end in confidences]
            doc.spans[key] = SpanGroup(doc, name=key, attrs=attrs, spans=spans)
        doc._.resolved_text = document.resolved_text()
        return doc


def _words(doc: "Doc") -> list["Token"]:
    return [token for token in doc if not token.is_space]


def _to_document(doc: "Doc") -> Document:
    text = doc.text
    words = tuple(Word(token.text, token.idx, token.idx + len(token)) for token in _words(doc))
    if doc.has_annotation("SENT_START"):
        offsets = [sentence.start_char for sentence in doc.sents]
    else:
        ours = segment(text)
        offsets = [ours.words[start].start for start, _ in ours.sentences]
    starts = {bisect_right(words, offset, key=attrgetter("end")) for offset in offsets}
    return Document("", text, words, tuple(pairwise(sorted({0, *starts, len(words)}))))


def _make_component(
    nlp: "Language",
    name: str,
    model: str | None,
    threads: int | None,
    device: str | None,
    prefix: str,
) -> CorefComponent:
    return CorefComponent(model, threads, device, prefix)


@cache
def _registered_factory() -> Callable[..., CorefComponent]:
    require_extra("spacy", "the spaCy component")
    from spacy.language import Language

    return Language.factory(
        "slovene_coref",
        default_config={"model": None, "threads": None, "device": None, "prefix": "coref_clusters"},
        assigns=["doc.spans", "doc._.resolved_text"],
    )(_make_component)


def __getattr__(name: str) -> object:
    if name == "make_component":  # spaCy's entry point: only asking for it imports spaCy
        return _registered_factory()
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
