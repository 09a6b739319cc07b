import json
import random
from dataclasses import replace
from itertools import combinations

import pytest
import udapi

from slovene_coref import Chain, Document, InputError
from slovene_coref.formats import jsonl
from slovene_coref.scoring.evaluation import evaluate

FORMS = [
    "Ana",
    "že",
    "(1)",
    "_",
    "*",
    "a|b",
    "#",
    "\\n",
    "😀",
    "->",
    "[1]",
    "-",
    "c\u030c",
    "1 000",
]


def random_document(rng):
    """Mentions nest and cross freely, but for crossing their own chain, which brackets cannot."""
    sentences = [rng.choices(FORMS, k=rng.randint(1, 7)) for _ in range(rng.randint(1, 4))]
    spaces = [" ", " ", "", "\t", "\n", "\r\n\r\n"]
    text = "".join(form + rng.choice(spaces) for sentence in sentences for form in sentence)
    document = Document.from_sentences(sentences, text, "random")
    spans = list(combinations(range(len(document.words) + 1), 2))
    chains = [[] for _ in range(4)]
    for a, b in rng.sample(spans, min(len(spans), 12)):
        chain = rng.choice(chains)
        if not any(a < c < b - 1 < d - 1 or c < a < d - 1 < b - 1 for c, d in chain):
            chain.append((a, b))
    return with_spans(document, *filter(None, chains))


def with_spans(document, *chains):
    mentions = (tuple(document.mention_of_words(*span) for span in chain) for chain in chains)
    return document.with_chains(map(Chain, mentions))


def spans_of(document):
    return [[(m.word_start, m.word_end) for m in chain.mentions] for chain in document.chains]


def udapi_mentions(text):
    document = udapi.Document()
    document.from_conllu_string(text)
    return [
        [([word.form for word in m.words], m.head.form) for m in entity.mentions]
        for entity in document.coref_entities
    ]


@pytest.mark.parametrize("format", ["jsonl", "corefud", "conll2012", "webanno", "predictions"])
def test_random_chains_survive(round_trip, format):
    for seed in range(60):
        document = random_document(random.Random(seed))
        back, _ = round_trip(document, format)
        back = back.on(document) if format == "predictions" else back
        assert [word.text for word in back.words] == [word.text for word in document.words]
        assert spans_of(back) == spans_of(document), seed


def test_udapi_reads_random_chains(write):
    documents = [random_document(random.Random(seed)) for seed in range(30)]
    theirs = udapi_mentions(write(documents, "corefud")[0])
    ours = [
        sorted([word.text for word in d.words[start:end]] for start, end in chain)
        for d in documents
        for chain in spans_of(d)
    ]
    assert sorted(sorted(words for words, _ in chain) for chain in theirs) == sorted(ours)


@pytest.mark.parametrize(
    ("name", "format"), [("sample.conllu", "corefud"), ("sample.conll", "conll2012")]
)
def test_a_file_comes_back_as_it_was(read, write, samples, name, format):
    assert write(read(samples / name), format) == ((samples / name).read_text(), {})


def test_new_chains_keep_the_other_columns_and_get_heads_from_the_parse(read, write, samples):
    (document,) = read(samples / "sample.conllu")
    text, losses = write([with_spans(document.without_chains(), [(0, 2), (9, 11)])], "corefud")

    def other_annotation(conllu):
        return [line.split("\t")[:9] for line in conllu.splitlines()]

    assert other_annotation(text) == other_annotation((samples / "sample.conllu").read_text())
    assert "Entity=e1)|NER=B-per" in text
    assert udapi_mentions(text) == [[(["Mlada", "Ana"], "Ana"), (["od", "župana"], "župana")]]
    assert losses == {
        "split antecedents of chains that are gone": 2,
        "bridging links of chains that are gone": 1,
    }


def test_json_lines_holds_zeros_gaps_heads_and_multiword_tokens(read, write, round_trip, samples):
    (document,) = read(samples / "sample.conllu")
    back, _ = round_trip(document, "jsonl")
    assert back.chains == document.chains
    assert [word[:3] for word in back.words] == [word[:3] for word in document.words]
    original = (samples / "sample.conllu").read_text()
    assert udapi_mentions(write([back], "corefud")[0]) == udapi_mentions(original)


def test_json_lines_of_an_ordinary_document_has_only_the_ordinary_keys(write):
    document = with_spans(Document.from_sentences([["Ana", "spi"]], id="a"), [(0, 1)])
    assert json.loads(write([document], "jsonl")[0]) == {
        "id": "a",
        "text": "Ana spi",
        "sentences": [["Ana", "spi"]],
        "clusters": [[{"start": 0, "end": 3, "word_start": 0, "word_end": 1, "text": "Ana"}]],
    }


@pytest.mark.parametrize(
    "fault", [{"head": 2}, {"gaps": [[0, 1]]}, {"zeros": [{"word": 9}]}, {"start": 4, "end": 5}]
)
def test_a_mention_that_contradicts_itself_is_refused(fault):
    with pytest.raises(InputError):
        jsonl.from_json(
            {"text": "Ana že spi", "clusters": [[{"word_start": 0, "word_end": 2} | fault]]}
        )


def test_what_a_format_cannot_hold_is_counted(read, write, samples):
    _, losses = write(read(samples / "sample.conllu"), "conll2012")
    assert losses["zero mentions (left out)"] == 1
    assert losses["discontinuous mentions (gaps filled)"] == 1
    assert (losses["heads of mentions"], losses["split antecedents"]) == (7, 1)
    _, losses = write(read(samples / "inception.tsv"), "corefud")
    assert losses["mentions that cut a word (widened)"] == 1
    assert losses["documents with the layer Mood"] == 1


def test_mentions_that_cross_their_chain_or_a_sentence(round_trip):
    document = with_spans(
        Document.from_sentences([list("abcd"), list("ef")]), [(0, 3), (1, 4)], [(3, 5)]
    )
    back, losses = round_trip(document, "corefud")
    assert (spans_of(back), back.sentences) == ([[(0, 3)], [(3, 5)]], ((0, 6),))
    assert losses == {
        "sentence breaks inside a mention (sentences joined)": 1,
        "mentions that cross another of their chain (left out)": 1,
    }


def test_chain_ids_are_unique_in_a_file(read, write, samples):
    (document,) = read(samples / "sample.conllu")
    text, _ = write([document, document], "corefud")
    assert len(udapi_mentions(text)) == 2 * len(document.chains)


def test_webanno_holds_parts_of_words_and_types(read, write, round_trip, samples):
    (document,) = read(samples / "inception.tsv")
    back, _ = round_trip(document, "webanno")
    assert (back.text, back.sentences, back.chains) == (
        document.text,
        document.sentences,
        document.chains,
    )
    assert "1-5.1\t15-18\tNLB\t*->2-1\ta\\|b[2]\t\n" in write([document], "webanno")[0]
    with pytest.raises(InputError, match="one document"):
        write([document, replace(document, id="b")], "webanno")


def test_a_prediction_keeps_a_mention_that_cuts_a_word(read, round_trip, samples):
    (document,) = read(samples / "inception.tsv")
    back, _ = round_trip(document, "predictions")
    assert back.clusters[1][0] == (4, 4.5)
    assert evaluate([document], [back]).conll() == 1
