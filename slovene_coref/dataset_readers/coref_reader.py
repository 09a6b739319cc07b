from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any, ClassVar

from allennlp.common.file_utils import cached_path
from allennlp.data import DatasetReader, Instance, Token, TokenIndexer
from allennlp.data.fields import MetadataField, TextField
from allennlp.data.token_indexers import SingleIdTokenIndexer

from slovene_coref.document import Document
from slovene_coref.errors import InputError
from slovene_coref.formats.files import InputFile, find_files
from slovene_coref.text.tokens import Tokens, TokenStyle

SPLITS = ("train", "dev", "test")


class CorefReader(DatasetReader):
    """Reads a file, folder, zip or URL. `PATH#train`, `#dev` and `#test` read one split of it.

    # Parameters

    token_indexers : How tokens become tensors.
    token_style : `"words"` reads the words as they are. `"senticoref"` respells them the way that
        corpus is written, which lets a model trained on it read raw text.
    given_mentions : Hand the corpus's mentions to a model that would otherwise detect them.
    split_file : Three lines of comma-separated document ids: train, dev and test. Defaults to the
        corpus's published split.
    """

    suffixes: ClassVar[tuple[str, ...]]
    read_file: ClassVar[Callable[[InputFile], Iterator[Document]]]
    published_split: ClassVar[Path | None] = None

    def __init__(
        self,
        token_indexers: dict[str, TokenIndexer] | None = None,
        token_style: TokenStyle = "words",
        given_mentions: bool = False,
        split_file: str | None = None,
        **kwargs: Any,
    ) -> None:
        super().__init__(**kwargs)
        self.token_indexers = token_indexers or {"tokens": SingleIdTokenIndexer()}
        self.token_style = token_style
        self.given_mentions = given_mentions
        self.split_file = Path(split_file) if split_file else self.published_split

    def read_documents(self, location: str | Path) -> Iterable[Document]:
        path, _, split = str(location).rpartition("#")
        if split not in SPLITS:
            return self._read_all(str(location))
        ids = self._ids_of(split)
        documents = {document.id: document for document in self._read_all(path)}
        if missing := [id for id in ids if id not in documents]:
            raise InputError(
                f"{len(missing)} documents of the {split} split in {self.split_file} are missing, "
                f"such as {missing[0]!r}: give the whole corpus, or another 'split_file'",
                path,
            )
        return [documents[id] for id in ids]

    def text_to_instance(self, document: Document) -> Instance:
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

    def _read_all(self, path: str) -> Iterator[Document]:
        try:
            local_path = cached_path(path) if "://" in path else path
        except OSError as error:
            raise InputError(f"the download failed: {error}", path) from None
        files = list(find_files(local_path, self.suffixes))
        if not files:
            raise InputError(f"there is no {' or '.join(self.suffixes)} file here", path)
        for file in files:
            yield from type(self).read_file(file)

    def _ids_of(self, split: str) -> list[str]:
        if self.split_file is None:
            raise InputError(f"this corpus has no published split: '#{split}' needs a 'split_file'")
        (file,) = find_files(self.split_file, ())
        lines = [line for _, line in file.lines() if line.strip()]
        if len(lines) != len(SPLITS):
            raise InputError("expected three lines of ids: train, dev and test", file.name)
        return lines[SPLITS.index(split)].replace(",", " ").split()
