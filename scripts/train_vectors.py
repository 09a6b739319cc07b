"""Trains word2vec (skip-gram) or fastText (CBOW) in lower case, in the published formats.

They stand in for the paper's vectors, as WORD2VEC and FASTTEXT.
"""

import argparse
from pathlib import Path
from tempfile import TemporaryDirectory

from gensim.models import FastText, Word2Vec
from gensim.models.fasttext import save_facebook_model

from slovene_coref.formats.corpus import CorpusReader
from slovene_coref.text.tokens import Tokens


def write_sentences(inputs: list[str], path: Path) -> None:
    with path.open("w", encoding="utf-8") as file:
        for document in CorpusReader().documents(inputs):
            forms = Tokens.of(document).forms
            file.writelines(" ".join(forms[a:b]).lower() + "\n" for a, b in document.sentences)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kind", choices=["word2vec", "fasttext"])
    parser.add_argument("output")
    parser.add_argument("inputs", nargs="+", help="text or corpora; PATH#train is one split")
    parser.add_argument("--width", type=int, default=100)
    parser.add_argument("--min-count", type=int, default=2)
    parser.add_argument("--buckets", type=int, default=200_000, help="for fastText's subwords")
    arguments = parser.parse_args()

    with TemporaryDirectory() as scratch:
        write_sentences(arguments.inputs, text := Path(scratch, "text"))
        shared = {
            "corpus_file": str(text),
            "vector_size": arguments.width,
            "min_count": arguments.min_count,
        }
        if arguments.kind == "word2vec":
            Word2Vec(sg=1, **shared).wv.save_word2vec_format(arguments.output)
        else:
            # Subwords of five letters alone, as in the published vectors.
            model = FastText(min_n=5, max_n=5, bucket=arguments.buckets, **shared)
            save_facebook_model(model, arguments.output)


if __name__ == "__main__":
    main()
