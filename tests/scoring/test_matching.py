import unicodedata
from dataclasses import replace

import pytest

from slovene_coref import Chain, Document, InputError
from slovene_coref.document import Source, Zero
from slovene_coref.formats.predictions import Prediction
from slovene_coref.scoring.alignment import project
from slovene_coref.scoring.evaluation import evaluate
from slovene_coref.scoring.protocol import Protocol
from slovene_coref.text.segmentation import segment

WORDS = Document.from_sentences([["Stari", "župan", "Kranja", "hvali", "NLB-jev", "načrt"]], id="a")


def annotated(*chains):
    """A mention is its first word, the word after it, and its head."""
    return WORDS.with_chains(
        Chain(tuple(replace(WORDS.mention_of_words(a, b), head=head) for a, b, head in chain))
        for chain in chains
    )


def predicted(*chains):
    clusters = [[(float(a), float(b)) for a, b in chain] for chain in chains]
    return Prediction("a", clusters, Source("predictions", "p.jsonl", 3))


def found(key, response, **protocol):
    return evaluate([key], [response], Protocol(**protocol)).score("mentions")[:2]


@pytest.mark.parametrize(
    ("mention", "matches"),
    [
        ((0, 3, 1), {"exact", "head", "partial"}),
        ((0, 3, 0), {"exact", "partial"}),
        ((1, 2, 1), {"head", "partial"}),
        ((1, 4, 1), {"head"}),
        ((2, 3, 2), set()),
    ],
)
def test_kinds_of_match(mention, matches):
    key, response = annotated([(0, 3, 1)]), annotated([mention])
    kinds = ("exact", "head", "partial")
    assert {kind for kind in kinds if found(key, response, match=kind) == (1, 1)} == matches


def test_singletons_leave_both_sides():
    key = annotated([(0, 1, 0), (1, 2, 1)], [(2, 3, 2)])
    response = annotated([(0, 1, 0), (2, 3, 2)], [(1, 2, 1)])
    assert (found(key, response), found(key, response, singletons=False)) == ((1, 1), (0.5, 0.5))


def test_zeros_match_by_their_dependencies_and_not_their_place():
    def with_zero(word, deps):
        return WORDS.with_chains([Chain((WORDS.mention_of_zeros([Zero(word, deps=deps)]),))])

    assert found(with_zero(1, "4:nsubj"), with_zero(3, "4:nsubj")) == (1, 1)
    assert found(with_zero(1, "4:nsubj"), with_zero(3, "6:nsubj")) == (0, 0)


def test_a_repeated_mention_under_each_set_of_rules():
    key, response = annotated([(0, 1, 0)]), annotated([(0, 1, 0)], [(0, 1, 0)])
    assert found(key, response) == (0.5, 1)
    assert found(key, response, rules="conll") == (1, 1)
    assert found(response, response) == found(response, response, rules="conll") == (1, 1)


@pytest.mark.parametrize("match", ["exact", "head", "partial"])
@pytest.mark.parametrize("misfit", [(4, 4.5), (4, 4.999), (4.001, 5), (4, 4), (4.5, 4.51)])
def test_a_prediction_that_does_not_fit_the_words_is_an_error(match, misfit):
    key = annotated([(0, 1, 0), (4, 5, 4)])
    assert found(key, predicted([(0, 1), misfit, misfit, (0, 1)]), match=match) == (0.25, 0.5)


def test_a_prediction_outside_the_document_says_where():
    with pytest.raises(InputError, match=r"p\.jsonl:3: words 5 to 7 are not in document 'a'"):
        found(annotated(), predicted([(5, 7)]))


@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_a_response_on_raw_text_is_matched_by_its_characters(form):
    text = unicodedata.normalize(form, "Stari\n župan\u00a0Kra\u00adnja hvali NLB - jev načrt\n")
    raw = segment(text, "other id")
    spans = [(0, 3), (4, 5), (4, 7), (7, 8)]
    response = raw.with_chains([Chain(tuple(raw.mention_of_words(*span) for span in spans))])
    key = annotated([(0, 3, 1), (4, 5, 4), (5, 6, 5)])
    moved = [mention.text for mention in project(response, key).mentions]
    assert moved == ["Stari župan Kranja", "NLB", "NLB-jev", "načrt"]
    assert found(key, response) == (3 / 4, 1)


def test_documents_that_do_not_line_up_say_where():
    key = annotated()
    other = segment("Stari župan Celja hvali NLB-jev načrt", "a").with_chains([])
    for keys, responses, message in [
        (
            [key],
            [other],
            "at character 12: it has 'Stari župan Celja.* the key has 'Stari župan Kr",
        ),
        ([key, replace(key, id="b")], [key], "document 'b' is not in the response"),
        ([key], [key, replace(key, id="b")], "the key lacks 1 .* such as 'b'"),
        ([key], [key, key], "the response has 2 documents with the id 'a'"),
        ([key], [WORDS], "no coreference annotation"),
        ([WORDS], [key], "cannot be a key"),
    ]:
        with pytest.raises(InputError, match=message):
            evaluate(keys, responses)
