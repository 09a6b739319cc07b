import json
import logging
import signal
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest


@pytest.fixture(scope="session")
def toy(tmp_path_factory):
    """The toy model, trained once."""
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(Path(__file__).parent)
        from toy_plugin import experiment
    folder = tmp_path_factory.mktemp("toy")
    data, config = folder / "data.jsonl", folder / "experiment.json"
    data.write_text('{"text": "čaša"}\n{"text": "b"}\n{"text": "cc"}\n', encoding="utf-8")
    config.write_text(json.dumps(experiment(data)))
    run = folder / "run"
    assert run_allennlp("train", config, "-s", run) == 0
    return SimpleNamespace(data=data, config=config, run=run, archive=run / "model.tar.gz")


def run_allennlp(*arguments):
    """Run the command in this process, where the imports are paid for, and undo its set-up."""
    loggers = [logging.getLogger(), logging.getLogger("tqdm")]
    saved = [(logger, logger.handlers[:], logger.level) for logger in loggers]
    on_sigterm = signal.getsignal(signal.SIGTERM)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sys, "argv", ["allennlp", *map(str, arguments)])
        patch.setattr(sys, "path", sys.path[:])
        patch.setattr(sys, "excepthook", sys.excepthook)
        try:
            from allennlp.__main__ import run

            run()
        except SystemExit as stop:
            return stop.code
        finally:
            signal.signal(signal.SIGTERM, on_sigterm)
            for logger, handlers, level in saved:
                for handler in set(logger.handlers) - set(handlers):
                    handler.close()
                logger.handlers[:] = handlers
                logger.setLevel(level)
    return 0


@pytest.fixture
def allennlp(capsysbinary, monkeypatch):
    """Run the command; gives its status and what it printed."""
    monkeypatch.delenv("ALLENNLP_DEBUG", raising=False)

    def run(*arguments):
        capsysbinary.readouterr()
        status = run_allennlp(*arguments)
        out, err = capsysbinary.readouterr()
        return SimpleNamespace(status=status, out=out.decode(), err=err.decode())

    return run


@pytest.fixture(scope="session")
def tiny_bert(tmp_path_factory):
    import transformers

    folder = tmp_path_factory.mktemp("bert")
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]"]
    pieces += ["a", "b", "Ana", "je", "tu", ".", "Vidim", "jo"]
    vocab = {piece: index for index, piece in enumerate(pieces)}
    transformers.BertTokenizer(vocab=vocab, do_lower_case=False).save_pretrained(folder)
    config = transformers.BertConfig(
        vocab_size=len(pieces),
        hidden_size=8,
        num_hidden_layers=1,
        num_attention_heads=1,
        intermediate_size=8,
    )
    transformers.BertModel(config).save_pretrained(folder)
    return str(folder)
