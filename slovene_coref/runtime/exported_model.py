"""Runs an exported model over a stream of documents, on a pool of threads."""

from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from itertools import accumulate, count, pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np
from tokenizers import Tokenizer

from slovene_coref.document import Document
from slovene_coref.errors import InputError
from slovene_coref.linking.pipeline import find_chains
from slovene_coref.runtime import model_folder
from slovene_coref.runtime.onnx_network import OnnxNetwork
from slovene_coref.text.tokens import Tokens
from slovene_coref.text.windows import Window, WindowCutter

# Reading stops this far ahead of the output, which keeps memory flat.
_DOCUMENTS_AHEAD_PER_THREAD = 3
_WORDS_AHEAD = 100_000


class _Job(NamedTuple):
    """A document at work. One of its tasks returns it."""

    words: int
    tasks: list[Future[Document | None]]

    def is_done(self) -> bool:
        return all(task.done() for task in self.tasks)

    def result(self) -> Document:
        (document,) = filter(None, (task.result() for task in self.tasks))
        return document


class ExportedModel:
    def __init__(self, folder: Path, threads: int, gpu: int | None = None) -> None:
        self._manifest = manifest = model_folder.read_manifest(folder)
        if gpu is not None and manifest.weights == "int8":
            # CUDA has no kernels for dynamic quantisation, so every layer would go back to the CPU.
            raise InputError(
                "this model has int8 weights, which run on a CPU only: for CUDA, "
                "use an archive, or a folder from `slovene-coref export --device cuda`",
                str(folder),
            )
        tokenizer = _tokenizer(folder / model_folder.TOKENIZER)
        self._cutter = WindowCutter(tokenizer, manifest.max_pieces, manifest.overlap)
        self._network = OnnxNetwork(folder, gpu)
        self._threads = threads

    def resolve(self, documents: Iterable[Document]) -> Iterator[Document]:
        pool = ThreadPoolExecutor(self._threads)
        ahead = _DOCUMENTS_AHEAD_PER_THREAD * (self._threads - 1)
        pending: deque[_Job] = deque()

        def is_far_ahead() -> bool:
            return len(pending) > ahead or sum(job.words for job in pending) > _WORDS_AHEAD

        source = iter(documents)
        try:
            while True:
                try:
                    document = next(source)
                except Exception as stop:  # at the end or at a fault, finish what came before
                    yield from (job.result() for job in pending)
                    if isinstance(stop, StopIteration):
                        return
                    raise
                pending.append(self._submit(document, pool))
                while pending and (pending[0].is_done() or is_far_ahead()):
                    yield pending.popleft().result()
        finally:
            pool.shutdown(cancel_futures=True)

    def _submit(self, document: Document, pool: Executor) -> _Job:
        tokens = Tokens.of(document, self._manifest.token_style)
        windows = list(self._cutter.cut(tokens.forms))
        states = np.empty((len(tokens), self._network.state_width), dtype=np.float32)
        logits = np.empty((len(tokens), self._network.logit_width), dtype=np.float32)
        finished = count(1)

        def encode(window: Window, start: int, end: int) -> Document | None:
            states[start:end], logits[start:end] = self._network.encode(window)
            # The thread that finishes last goes on to link, so none ever waits for another.
            return link() if next(finished) == len(windows) else None

        def link() -> Document | None:
            settings = self._manifest.settings
            return document.with_chains(
                find_chains(tokens, states, logits, self._network, settings)
            )

        rows = pairwise(accumulate((max(window.owners) for window in windows), initial=0))
        tasks = [pool.submit(encode, w, *span) for w, span in zip(windows, rows, strict=True)]
        return _Job(len(document.words), tasks or [pool.submit(link)])


def _tokenizer(path: Path) -> Tokenizer:
    try:
        return Tokenizer.from_file(str(path))
    except Exception as error:  # the library raises nothing narrower
        raise InputError(f"cannot load this tokenizer: {error}", str(path)) from None
