import pickle

import pytest
import spacy
from spacy.tokens import Doc

from slovene_coref import Resolver

TEXT = "Janez Novak je župan Kranja. Včeraj je dejal, da bo odstopil."


@pytest.fixture(scope="module")
def nlp():
    nlp = spacy.blank("sl")
    nlp.add_pipe("slovene_coref")  # by the entry point: nothing here imports the component
    return nlp


def chains(doc):
    return [(g.attrs["name"], [(s.start_char, s.end_char) for s in g]) for g in doc.spans.values()]


def test_the_spans_are_the_resolvers_chains_on_spacys_tokens(nlp, fixtures):
    text = "\n " + (fixtures / "novica.txt").read_text("utf-8")
    doc, expected = nlp(text), Resolver.load().resolve(text)
    assert [token.text for token in doc] == [token.text for token in nlp.make_doc(text)]
    assert chains(doc) == [
        (c.name, [(m.start, m.end) for m in c.mentions]) for c in expected.chains
    ]
    assert doc._.resolved_text == expected.resolved_text()
    group, chain = doc.spans["coref_clusters_2"], expected.chains[1]
    assert (group.attrs["type"], group[0].label_) == ("PER", "PER")
    assert group.attrs["confidences"] == [mention.confidence for mention in chain.mentions]


def test_a_mention_that_cuts_a_token_is_widened(nlp):
    words = ["Delnice", "NLB-ja", "so", "se", "podražile", "."]
    doc = nlp(Doc(nlp.vocab, words, sent_starts=[True, *[False] * 5]))
    assert [span.text for span in doc.spans["coref_clusters_1"]] == ["NLB-ja"]


def test_pipe_keeps_order_and_context(nlp):
    texts = [TEXT, "", " \n", "Ana je prišla. Vidim jo."] * 3
    results = list(nlp.pipe(zip(texts, texts, strict=True), as_tuples=True, batch_size=2))
    assert [(doc.text, context) for doc, context in results] == list(zip(texts, texts, strict=True))
    assert [chains(doc) for doc, _ in results] == [chains(nlp(text)) for text in texts]


def test_a_second_run_replaces_only_its_own_groups(nlp):
    doc = nlp(TEXT)
    keys = set(doc.spans)
    doc.spans["coref_clusters_99"] = doc.spans["mine"] = []
    assert set(nlp(doc).spans) == keys | {"mine"}


def test_docs_and_pipelines_can_be_saved(nlp, tmp_path):
    doc = nlp(TEXT)
    restored = Doc(nlp.vocab).from_bytes(doc.to_bytes())
    assert (chains(restored), restored._.resolved_text) == (chains(doc), doc._.resolved_text)
    nlp.to_disk(tmp_path)
    assert chains(spacy.load(tmp_path)(TEXT)) == chains(doc)
    component = pickle.loads(pickle.dumps(nlp.get_pipe("slovene_coref")))
    assert chains(component(nlp.make_doc(TEXT))) == chains(doc)
