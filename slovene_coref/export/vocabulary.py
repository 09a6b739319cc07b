"""Cuts a multilingual vocabulary down to what Slovene text needs."""

import json
from collections import Counter
from collections.abc import Iterable

import regex
from tokenizers import Tokenizer

from slovene_coref.errors import InputError

# Every such character stays, so that any name can at least be spelt out.
_LETTER = regex.compile(r"▁?[\p{Latin}\p{Greek}\p{Cyrillic}\p{P}\p{Sc}\p{Sm}0-9]|▁")
_LATIN = regex.compile(r"▁?\p{Latin}+")


def trim_vocabulary(
    tokenizer: Tokenizer, forms: Iterable[str], size: int
) -> tuple[Tokenizer, list[int]]:
    """A tokenizer of `size` pieces, and the ids that they had.

    After the single letters come the pieces that `forms` use. Any room left goes to the commonest
    pieces that foreign names are made of. A word whose pieces all stay is split as before.
    """
    spec = json.loads(tokenizer.to_str())
    if spec["model"]["type"] != "Unigram":
        raise InputError("only a SentencePiece unigram vocabulary, such as XLM-R's, can be trimmed")
    pieces = spec["model"]["vocab"]
    uses: Counter[int] = Counter()
    for form, count in Counter(forms).items():
        for id in tokenizer.encode(form, add_special_tokens=False).ids:
            uses[id] += count

    special = [token["id"] for token in spec["added_tokens"]]
    needed = {*special, *(id for id, (piece, _) in enumerate(pieces) if _LETTER.fullmatch(piece))}
    if size < len(needed):
        raise InputError(f"the letters alone take {len(needed)} pieces, which is more than {size}")

    def worth(id: int) -> tuple[bool, int, float]:
        piece, log_probability = pieces[id]
        starts_name = piece.startswith("▁") and piece[1:2].isupper()
        return id in needed, uses[id], log_probability + 1.5 * starts_name

    useful = needed | set(uses) | {id for id, (p, _) in enumerate(pieces) if _LATIN.fullmatch(p)}
    kept = sorted(sorted(sorted(useful), key=worth, reverse=True)[:size])

    new_id = {id: index for index, id in enumerate(kept)}
    if any(new_id[id] != id for id in tokenizer.encode("").ids):
        raise InputError("this vocabulary does not begin with its special pieces")
    spec["model"]["vocab"] = [[pieces[id][0], round(pieces[id][1], 6)] for id in kept]
    spec["model"]["unk_id"] = new_id[spec["model"]["unk_id"]]
    for token in spec["added_tokens"]:
        token["id"] = new_id[token["id"]]
    return Tokenizer.from_str(json.dumps(spec)), kept
