from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory

from torch import nn

from slovene_coref.document import Document
from slovene_coref.errors import InputError
from slovene_coref.export.graphs import write_graphs
from slovene_coref.export.vocabulary import trim_vocabulary
from slovene_coref.models.detect_and_link import DetectAndLink
from slovene_coref.predictors.archives import open_archive
from slovene_coref.runtime import model_folder
from slovene_coref.runtime.devices import gpu_index
from slovene_coref.text.tokens import Tokens
from slovene_coref.token_embedders.segmented_transformer import SegmentedTransformerEmbedder


def export(
    archive_file: Path,
    folder: Path,
    overrides: str = "",
    vocabulary_size: int | None = None,
    vocabulary_text: Iterable[Document] = (),
    device: str = "cpu",
) -> None:
    """Write the model's files into `folder`. None is replaced until all of them are ready.

    `device` is where the folder is to run. A graph names no device, so exporting needs no GPU.
    """
    weights: model_folder.Weights = "int8" if gpu_index(device) is None else "float32"
    if (folder / model_folder.TOKENIZER).exists() and not (folder / model_folder.MANIFEST).exists():
        raise InputError("this folder holds another kind of model", str(folder))
    archive = open_archive(archive_file, overrides)
    model, reader = archive.model.eval(), archive.validation_dataset_reader
    if not isinstance(model, DetectAndLink) or model.text_field_embedder is None:
        raise InputError("only a detect_and_link model can be exported", str(archive_file))
    embedder, *others = model.text_field_embedder.children()
    if others or not isinstance(embedder, SegmentedTransformerEmbedder):
        raise InputError("only a model on one segmented_transformer can be exported")
    (cutter,) = (indexer.cutter for indexer in reader.token_indexers.values())

    tokenizer = cutter.tokenizer
    if vocabulary_size is not None:
        forms = (f for text in vocabulary_text for f in Tokens.of(text, reader.token_style).forms)
        tokenizer, kept = trim_vocabulary(tokenizer, forms, vocabulary_size)
        table = embedder.encoder.get_input_embeddings().weight
        embedder.encoder.set_input_embeddings(nn.Embedding.from_pretrained(table[kept]))

    manifest = model_folder.Manifest(
        format_version=model_folder.FORMAT_VERSION,
        token_style=reader.token_style,
        max_pieces=cutter.max_pieces,
        overlap=cutter.overlap,
        settings=model.settings,
        weights=weights,
    )
    folder.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=".slovene-coref-", dir=folder.parent) as scratch:
        draft = Path(scratch)
        write_graphs(model, embedder, draft, weights)
        tokenizer.save(str(draft / model_folder.TOKENIZER), pretty=False)
        model_folder.write_manifest(draft, manifest)
        folder.mkdir(exist_ok=True)
        for name in model_folder.FILES:
            (draft / name).replace(folder / name)
