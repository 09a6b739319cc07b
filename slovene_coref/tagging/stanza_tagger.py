"""Stanza's tagger and lemmatiser, run on a document's own words."""

from dataclasses import replace
from functools import cached_property
from hashlib import sha256
from pathlib import Path
from typing import Any

from slovene_coref.document import Document
from slovene_coref.errors import InputError
from slovene_coref.extras import require_extra
from slovene_coref.tagging.cache import Row, TagCache
from slovene_coref.text.tokens import Tokens

# Stanza pads a batch to its longest sentence and word, so a stray giant would slow all of it.
_MAX_SENTENCE, _MAX_WORD = 200, 50


def has_tags(document: Document) -> bool:
    tags = (word.tags for word in document.words)
    return any(tag.lemma and (tag.xpos or tag.upos) for tag in tags)


class StanzaTagger:
    """Gives each word a lemma, a UD and a MULTEXT-East tag, and UD features.

    `models` is a folder of Stanza's resources, by default Stanza's own. With a `cache` file, an
    annotated document is tagged once; other text leaves nothing on disk.
    """

    def __init__(self, models: str | None = None, cache: Path | None = None) -> None:
        self.models = models
        self.cache = TagCache(cache) if cache else None

    def tag(self, document: Document) -> Document:
        forms = [form[:_MAX_WORD] or "_" for form in Tokens.of(document).forms]
        sentences = [
            forms[first : min(first + _MAX_SENTENCE, end)]
            for start, end in document.sentences
            for first in range(start, end, _MAX_SENTENCE)
        ]
        if self.cache and document.annotated:
            rows = self.cache.get([self._fingerprint, sentences], lambda: self._run(sentences))
        else:
            rows = self._run(sentences)
        words = (
            word._replace(tags=word.tags._replace(lemma=lemma, upos=upos, xpos=xpos, feats=feats))
            for word, (lemma, upos, xpos, feats) in zip(document.words, rows, strict=True)
        )
        return replace(document, words=tuple(words))

    def _run(self, sentences: list[list[str]]) -> list[Row]:
        pipeline = self._pipeline
        words = pipeline(sentences).iter_words() if sentences else ()
        return [(word.lemma, word.upos, word.xpos, word.feats) for word in words]

    @cached_property
    def _fingerprint(self) -> list[str]:
        """Other models give other tags, so they must not share the cache's entries."""
        paths = (self._pipeline.config[f"{name}_model_path"] for name in ("pos", "lemma"))
        return [sha256(Path(path).read_bytes()).hexdigest() for path in paths]

    @cached_property
    def _pipeline(self) -> Any:
        require_extra("stanza", "tagging")
        import stanza
        from stanza.resources.common import DEFAULT_MODEL_DIR

        folder = self.models or DEFAULT_MODEL_DIR
        try:
            return stanza.Pipeline(
                "sl",
                folder,
                processors="tokenize,pos,lemma",
                tokenize_pretokenized=True,
                download_method=None,
                logging_level="ERROR",
            )
        except (FileNotFoundError, ValueError) as error:
            download = f"import stanza; stanza.download('sl', {folder!r})"
            raise InputError(
                f"Stanza's Slovene tagger is missing ({type(error).__name__}). "
                f'To fetch it, run: python -c "{download}"',
                folder,
            ) from None
