"""Trains a small Slovene tagger and lemmatiser with Stanza's own trainers.

The folder stands in for Stanza's published models, as STANZA_MODELS.
"""

import argparse
import json
from pathlib import Path
from tempfile import TemporaryDirectory

from stanza.models import lemmatizer, tagger

PACKAGE = "small"


def options(**values: object) -> list[str]:
    return [f"--{name}={value}" for name, value in values.items()]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--train", nargs="+", type=Path, required=True, help="CoNLL-U files")
    parser.add_argument("--dev", type=Path, required=True, help="a CoNLL-U file with a parse")
    parser.add_argument("--width", type=int, default=64, help="of the hidden layers")
    parser.add_argument("--steps", type=int, default=1000, help="of the tagger")
    parser.add_argument("--epochs", type=int, default=3, help="of the lemmatiser")
    arguments = parser.parse_args()
    width, models = arguments.width, arguments.folder / "sl"

    with TemporaryDirectory() as scratch:
        train = Path(scratch, "train.conllu")
        train.write_bytes(b"".join(path.read_bytes() for path in arguments.train))
        shared = options(
            train_file=train,
            eval_file=arguments.dev,
            shorthand="sl_ssj",
            save_name=f"{PACKAGE}.pt",
            hidden_dim=width,
            num_layers=1,
            dropout=0.1,
        )
        widths = ["char_hidden_dim", "deep_biaff_hidden_dim", "transformed_dim"]
        half_widths = ["word_emb_dim", "char_emb_dim", "composite_deep_biaff_hidden_dim"]
        tagger_options = (
            options(**dict.fromkeys(widths, width), **dict.fromkeys(half_widths, width // 2))
            + options(save_dir=models / "pos", tag_emb_dim=width // 4, batch_size=32, lr=0.01)
            + options(max_steps=arguments.steps, eval_interval=arguments.steps // 2)
        )
        tagger.main([*shared, *tagger_options, "--no_pretrain"])
        lemmatizer.main(
            shared
            + options(save_dir=models / "lemma", emb_dim=width // 2, pos_dim=width // 2, lr=0.005)
            + options(num_epoch=arguments.epochs, emb_dropout=0.1, batch_size=128)
        )

    processors = dict.fromkeys(["tokenize", "pos", "lemma"], PACKAGE)
    slovene = {name: {PACKAGE: {}} for name in processors} | {"packages": {"default": processors}}
    (arguments.folder / "resources.json").write_text(json.dumps({"sl": slovene}) + "\n")


if __name__ == "__main__":
    main()
