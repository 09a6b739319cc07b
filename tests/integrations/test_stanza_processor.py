import json

import pytest
import stanza
from stanza.pipeline.core import PipelineRequirementsException
from stanza.utils.conll import CoNLL

from slovene_coref import InputError, Resolver
from slovene_coref.integrations.stanza_processor import register

TEXT = "Janez Novak je župan Kranja .\nVčeraj je dejal , da bo odstopil ."
SENTENCES = [line.split() for line in TEXT.splitlines()]


@pytest.fixture(scope="module")
def pipeline(tmp_path_factory):
    """Words that are already split need none of Stanza's models."""
    folder = tmp_path_factory.mktemp("stanza")
    (folder / "resources.json").write_text(json.dumps({"sl": {"packages": {}}}))

    def pipeline(processors="tokenize,slovene_coref", **options):
        register()
        options |= {"tokenize_pretokenized": True, "download_method": None, "verbose": False}
        return stanza.Pipeline("sl", str(folder), processors=processors, **options)

    return pipeline


@pytest.fixture(scope="module")
def nlp(pipeline):
    return pipeline()


def chains(doc):
    def text(mention):
        words = doc.sentences[mention.sentence].words[mention.start_word : mention.end_word]
        return " ".join(word.text for word in words)

    return [(chain.representative_text, list(map(text, chain.mentions))) for chain in doc.coref]


def test_the_chains_are_the_resolvers_on_stanzas_words(nlp):
    doc, expected = nlp(SENTENCES), Resolver.load().resolve(SENTENCES)
    assert [[word.text for word in sentence.words] for sentence in doc.sentences] == SENTENCES
    assert chains(doc) == [(c.name, [m.text for m in c.mentions]) for c in expected.chains]
    assert doc.slovene_coref == expected
    assert doc.coref[0].representative_index == 0
    (attachment,) = doc.sentences[1].words[2].coref_chains
    assert attachment.chain.representative_text == "Janez Novak"
    assert "coref_chains=" in f"{doc:C}"


def test_many_documents_get_what_each_would_alone(nlp):
    texts = [TEXT, "", "Ana je prišla .\nVidim jo ."]
    assert list(map(chains, nlp.bulk_process(texts))) == [chains(nlp(text)) for text in texts]


def test_a_mention_is_cut_at_the_end_of_its_sentence_but_whole_in_our_document(nlp):
    doc = nlp("Družba Krka d .\nd . je povečala dobiček .")
    ((mention,),) = (chain.mentions for chain in doc.slovene_coref.chains)
    assert mention.word_end > 4
    assert chains(doc)[0][1] == ["Družba Krka d ."]


def test_words_without_offsets_or_inside_a_token_are_kept(nlp, fixtures):
    doc = nlp(CoNLL.conll2doc(str(fixtures / "formats" / "sample.conllu")))
    assert [w.text for w in doc.slovene_coref.words] == [w.text for w in doc.iter_words()]

    entries = [
        {"id": (1,), "text": "Ana", "start_char": 0, "end_char": 3},
        {"id": (2,), "text": "čaka", "start_char": 4, "end_char": 8},
        {"id": (3, 4), "text": "nanj", "start_char": 9, "end_char": 13},
        {"id": (3,), "text": "na"},
        {"id": (4,), "text": "njega"},
    ]
    words = nlp(stanza.Document([entries], "Ana čaka nanj")).slovene_coref.words
    assert [word[:3] for word in words[2:]] == [("na", 9, 13), ("njega", 9, 13)]


def test_a_wrong_pipeline_is_refused(pipeline):
    with pytest.raises(InputError, match="no such model"):
        pipeline(slovene_coref_model="nowhere")
    with pytest.raises(PipelineRequirementsException, match="tokenize"):
        pipeline("slovene_coref")
