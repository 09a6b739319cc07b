"""Which spans are scored as mentions, and which of them go on to be linked."""

import numpy as np
import torch
from torch import Tensor

from slovene_coref.linking.clustering import select_mentions
from slovene_coref.text.tokens import Tokens

_SHORTLIST = 6


def enumerate_spans(tokens: Tokens, max_width: int, sentences: Tensor | None = None) -> Tensor:
    """All half-open (spans, 2) in text order. Given each token's sentence, none leaves its own."""
    # Shape: (tokens, max_width)
    firsts = torch.arange(len(tokens))[:, None].expand(-1, max_width)
    lasts = firsts + torch.arange(max_width)
    exists = lasts < len(tokens)
    firsts, lasts = firsts[exists], lasts[exists]
    # The full stop that a token style adds to a headline has no characters to begin or end with.
    written = torch.tensor(tokens.starts) < torch.tensor(tokens.ends)
    allowed = written[firsts] & written[lasts]
    if sentences is not None:
        allowed &= sentences.cpu()[firsts] == sentences.cpu()[lasts]
    return torch.stack([firsts, lasts + 1], dim=-1)[allowed]


def prune_spans(spans: Tensor, scores: Tensor, count: int, allow_crossing: bool) -> Tensor:
    """The rows of the best `count` spans, in text order. Of two that cross, the better stays."""
    ranked = scores.argsort(descending=True, stable=True)
    if allow_crossing:
        return ranked[:count].sort().values
    # A span's fate depends on better ones only, so the long tail seldom needs a look.
    for best in (ranked[: _SHORTLIST * count], ranked):
        kept = select_mentions(spans[best].cpu().numpy(), scores[best].numpy(force=True), -np.inf)
        if len(kept) >= count:
            break
    return best[kept[:count]].sort().values
