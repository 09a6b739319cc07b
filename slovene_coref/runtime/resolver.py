import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from operator import index
from pathlib import Path
from typing import Self

import msgspec

from slovene_coref.document import Document, Span
from slovene_coref.errors import InputError
from slovene_coref.extras import require_extra
from slovene_coref.runtime.devices import gpu_index
from slovene_coref.runtime.exported_model import ExportedModel
from slovene_coref.text.segmentation import check_length, segment

BUNDLED_MODEL = Path(__file__).parent / "bundled"

# Raw text, the caller's own words sentence by sentence, or a document from a file.
Text = str | Sequence[Sequence[str]] | Document


class Resolver:
    """Finds coreference chains. One resolver can serve many threads.

    >>> resolver = Resolver.load()
    >>> document = resolver.resolve("Janez Novak je župan Kranja. Včeraj je dejal, da bo odstopil.")
    >>> document.chains[0].name
    'Janez Novak'
    """

    def __init__(self, model: Callable[[Iterable[Document]], Iterator[Document]]) -> None:
        self._model = model

    @classmethod
    def load(
        cls,
        model: str | os.PathLike[str] | None = None,
        threads: int | None = None,
        device: str | None = None,
    ) -> Self:
        """Load the bundled model, an exported folder or, with the `train` extra, an archive.

        `threads` defaults to the cores that this process may use. `device` is "cpu", "cuda" or
        "cuda:N". Without it, a folder runs on the CPU, and an archive on a GPU if there is one.
        """
        path = model_path(model)
        if threads is not None and threads < 1:
            raise InputError(f"'threads' must be at least 1, not {threads}")
        if path.is_dir():
            gpu = gpu_index(device or "cpu")
            return cls(ExportedModel(path, threads or usable_cores(), gpu).resolve)
        require_extra("train", "loading an archive")
        from slovene_coref.predictors.coref_predictor import CorefPredictor

        return cls(CorefPredictor.load(path, threads, device).resolve)

    def resolve(self, text: Text, mentions: Iterable[Span] | None = None) -> Document:
        """Resolve one text. With `mentions`, link exactly those and detect no others.

        They are half-open ranges: of characters for raw text, and of words otherwise.
        """
        document = _to_document(text)
        if mentions is not None:
            by_characters = isinstance(text, str)
            mention = document.mention_of_characters if by_characters else document.mention_of_words
            document = document.with_given_mentions(mention(*map(index, span)) for span in mentions)
        (resolved,) = self._model([document])
        return resolved

    def resolve_many(self, texts: Iterable[Text]) -> Iterator[Document]:
        """Resolve texts lazily and in order. Each gets the chains that it would get alone."""
        if isinstance(texts, str):
            raise InputError("resolve_many takes many texts: for one, call resolve")
        return self._model(map(_to_document, texts))


def model_path(model: str | os.PathLike[str] | None) -> Path:
    path = BUNDLED_MODEL if model is None else Path(model)
    if not path.exists():
        raise InputError("no such model folder or archive", str(path))
    return path


def _to_document(text: Text) -> Document:
    if isinstance(text, str):
        return segment(text)
    if not isinstance(text, Document):
        try:
            text = Document.from_sentences(msgspec.convert(text, list[list[str]]))
        except msgspec.ValidationError as error:
            raise InputError(f"expected a text or a list of sentences of words: {error}") from None
    check_length(len(text.text), len(text.words))
    return text.without_chains()


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
