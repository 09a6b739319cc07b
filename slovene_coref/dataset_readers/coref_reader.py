from collections.abc import Collection, Iterable, Iterator
from pathlib import Path
from typing import Any, ClassVar

from allennlp.common.file_utils import CACHE_ROOT
from allennlp.data import DatasetReader, Instance, Token, TokenIndexer
from allennlp.data.fields import MetadataField, TextField
from allennlp.data.token_indexers import SingleIdTokenIndexer

from slovene_coref.document import Document
from slovene_coref.formats.readers import read_format
from slovene_coref.formats.splits import read_split
from slovene_coref.tagging.stanza_tagger import StanzaTagger, has_tags
from slovene_coref.text.tokens import Tokens, TokenStyle
from slovene_coref.token_embedders.assets import local_path

_TAG_CACHE = Path(CACHE_ROOT, "stanza_tags.sqlite")


class CorefReader(DatasetReader):
    """Reads a file, folder, zip or URL. `PATH#train`, `#dev` and `#test` read one split of it.

    # Parameters

    token_indexers : How tokens become tensors.
    token_style : `"words"` reads the words as they are. `"senticoref"` respells them the way that
        corpus is written, which lets a model trained on it read raw text.
    given_mentions : Hand the corpus's mentions to a model that would otherwise detect them.
    split_file : Three lines of comma-separated document ids: train, dev and test. Defaults to the
        corpus's published split.
    stanza : Tag the documents that have no tags.
    stanza_models : A folder of Stanza's resources, if not its own.
    """

    format: ClassVar[str]
    published_split: ClassVar[Path | None] = None

    def __init__(
        self,
        token_indexers: dict[str, TokenIndexer] | None = None,
        token_style: TokenStyle = "words",
        given_mentions: bool = False,
        split_file: str | None = None,
        stanza: bool = False,
        stanza_models: str | None = None,
        **kwargs: Any,
    ) -> None:
        super().__init__(**kwargs)
        self.token_indexers = token_indexers or {"tokens": SingleIdTokenIndexer()}
        self.token_style = token_style
        self.given_mentions = given_mentions
        self.split_file = Path(split_file) if split_file else self.published_split
        self.tagger = StanzaTagger(stanza_models, _TAG_CACHE) if stanza else None

    def read_documents(self, location: str | Path) -> Iterable[Document]:
        split_files = [self.split_file] if self.split_file else []
        return read_split(str(location), self._read_corpus, split_files)

    def text_to_instance(self, document: Document) -> Instance:
        if self.tagger and not has_tags(document):
            document = self.tagger.tag(document)
        tokens = Tokens.of(document, self.token_style)
        text = TextField([Token(form) for form in tokens.forms])
        return Instance({"text": text, "tokens": MetadataField(tokens)})

    def apply_token_indexers(self, instance: Instance) -> None:
        instance["text"].token_indexers = self.token_indexers

    def _read(self, file_path: str | Path) -> Iterator[Instance]:
        for document in self.read_documents(file_path):
            yield self.text_to_instance(
                document.with_given_mentions() if self.given_mentions else document
            )

    def _read_corpus(self, path: str, ids: Collection[str] | None) -> Iterator[Document]:
        return read_format(str(local_path(path)) if "://" in path else path, self.format, ids)
