"""Times `higher_order` beside allennlp-models' `coref`, and prints their speed and peak memory.

Both are untrained and have the sizes of the stock SpanBERT recipe, with a second hidden layer half
as wide as the first. They share the encoder, the windows, the loss, the dropout rates, the
optimizer and the weights that train. Each figure comes from a process of its own.
"""

import argparse
import resource
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from itertools import cycle, islice
from multiprocessing import get_context
from typing import Any

from slovene_coref.document import Chain, Document
from slovene_coref.formats.corpus import CorpusReader

HIDDEN, FEATURES, WINDOW, DROPOUT = 1500, 20, 512, 0.3
SIZES = {
    "feature_size": FEATURES,
    "max_span_width": 30,
    "spans_per_word": 0.4,
    "max_antecedents": 50,
    "inference_order": 2,
}
WARM_UP_WORDS = 30


def stock(encoder: str, documents: list[Document]) -> tuple[dict[str, Any], list[Any]]:
    """The stock model's config, and its instances."""
    from allennlp.data.token_indexers import PretrainedTransformerMismatchedIndexer
    from allennlp_models.coref.util import make_coref_instance
    from transformers import AutoConfig

    windows = {"model_name": encoder, "max_length": WINDOW}
    embedder = {"type": "pretrained_transformer_mismatched", **windows}
    width = AutoConfig.from_pretrained(encoder).hidden_size
    span = 3 * width + FEATURES
    layers = {"num_layers": 2, "hidden_dims": [HIDDEN, HIDDEN // 2], "activations": "relu"}
    layers["dropout"] = [DROPOUT, 0.0]
    config = {
        "type": "coref",
        "text_field_embedder": {"token_embedders": {"tokens": embedder}},
        "context_layer": {"type": "pass_through", "input_dim": width},
        "mention_feedforward": {"input_dim": span, **layers},
        "antecedent_feedforward": {"input_dim": 3 * span + FEATURES, **layers},
        "coarse_to_fine": True,
    }
    indexers = {"tokens": PretrainedTransformerMismatchedIndexer(**windows)}

    def instance(document: Document) -> Any:
        clusters = [[(m.word_start, m.word_end - 1) for m in c.mentions] for c in document.chains]
        gold = clusters if document.annotated else None
        return make_coref_instance(sentences(document), indexers, SIZES["max_span_width"], gold)

    return config, list(map(instance, documents))


def ours(
    encoder: str, documents: list[Document], precision: str
) -> tuple[dict[str, Any], list[Any]]:
    from allennlp.common import Params
    from allennlp.common.util import import_module_and_submodules
    from allennlp.data import DatasetReader

    import_module_and_submodules("slovene_coref")
    windows = {"type": "segmented_transformer", "model_name": encoder}
    config = {
        "type": "higher_order",
        "text_field_embedder": {"token_embedders": {"tokens": windows | {"precision": precision}}},
        "hidden_size": HIDDEN,
        "dropout": DROPOUT,
        "mention_loss_weight": 0,
        "given_loss_weight": 0,
        "singletons": False,
        "precision": precision,
    }
    indexers = {"tokens": windows | {"max_pieces": WINDOW}}
    reader = DatasetReader.from_params(Params({"type": "coref_jsonl", "token_indexers": indexers}))
    instances = list(map(reader.text_to_instance, documents))
    for instance in instances:
        reader.apply_token_indexers(instance)
    return config, instances


def measure(system: str, task: str, encoder: str, documents: list[Document]) -> tuple[float, float]:
    """Words a second, and the peak memory of the process in GB."""
    import torch
    from allennlp.common import Params
    from allennlp.data import Batch, Vocabulary
    from allennlp.models import Model

    torch.manual_seed(0)
    words = sum(len(document.words) for document in documents)
    documents = [joined(documents, WARM_UP_WORDS), *documents]
    if task == "predict":
        documents = [document.without_chains() for document in documents]
    config, instances = (
        stock(encoder, documents) if system == "stock" else ours(encoder, documents, system)
    )
    model = Model.from_params(Params(config | SIZES), vocab=Vocabulary()).train(task == "train")
    for name, parameter in model.named_parameters():
        if "word_embeddings" in name:
            parameter.requires_grad_(False)
    optimizer = torch.optim.AdamW(model.parameters(), lr=1e-5, fused=True)

    def train(instance: Any) -> None:
        batch = Batch([instance])
        batch.index_instances(model.vocab)
        model(**batch.as_tensor_dict())["loss"].backward()
        optimizer.step()
        optimizer.zero_grad()

    step = train if task == "train" else model.forward_on_instance
    step(instances[0])
    start = time.perf_counter()
    for instance in instances[1:]:
        step(instance)
    seconds = time.perf_counter() - start
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return words / seconds, peak / (1e9 if sys.platform == "darwin" else 1e9 / 1024)


def sentences(document: Document) -> list[list[str]]:
    return [[word.text for word in document.words[start:end]] for start, end in document.sentences]


def joined(documents: list[Document], words: int) -> Document:
    """One document of that many words, from these and, if they run out, from these again."""
    kept, chains, size = [], [], 0
    for document in cycle(documents):
        for chain in document.chains:
            chains.append([(size + m.word_start, size + m.word_end) for m in chain.mentions])
        for sentence in sentences(document):
            kept.append(sentence[: words - size])
            size += len(kept[-1])
        if size == words:
            break
    whole = Document.from_sentences(kept)
    inside = [[whole.mention_of_words(a, b) for a, b in chain if b <= words] for chain in chains]
    return whole.with_chains(Chain(tuple(chain)) for chain in inside if chain)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", help="an annotated corpus, such as PATH#train")
    parser.add_argument("--encoder", default="google-bert/bert-base-multilingual-cased")
    parser.add_argument("--documents", type=int, default=3, help="how many to time")
    parser.add_argument("--long", type=int, default=10_000, help="words of the long one, or 0")
    arguments = parser.parse_args()
    documents = list(islice(CorpusReader().documents([arguments.corpus]), arguments.documents))
    if not documents or not all(d.annotated and d.words for d in documents):
        parser.error("the benchmark needs annotated documents with words in them")

    def run(system: str, task: str, documents: list[Document]) -> tuple[float, float]:
        with ProcessPoolExecutor(1, get_context("spawn")) as process:
            return process.submit(measure, system, task, arguments.encoder, documents).result()

    print(f"documents of {', '.join(str(len(d.words)) for d in documents)} words\n")
    print("| task | model | words/s | speed | peak GB | memory |\n|---|---|---|---|---|---|")
    for task in ("train", "predict"):
        stock_speed, stock_peak = run("stock", task, documents)
        print(f"| {task} | stock, float32 | {stock_speed:.0f} | 1x | {stock_peak:.2f} | 100% |")
        for precision in ("float32", "bf16"):
            speed, peak = run(precision, task, documents)
            figures = (
                f"{speed:.0f} | {speed / stock_speed:.1f}x | {peak:.2f} | {peak / stock_peak:.0%}"
            )
            print(f"| {task} | `higher_order`, {precision} | {figures} |", flush=True)
    if arguments.long:
        for task in ("train", "predict"):
            speed, peak = run("auto", task, [joined(documents, arguments.long)])
            label = f"{task}, {arguments.long:,} words"
            print(f"| {label} | `higher_order` | {speed:.0f} | | {peak:.2f} | |", flush=True)


if __name__ == "__main__":
    main()
