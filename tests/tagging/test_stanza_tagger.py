import pytest

from slovene_coref.document import Document
from slovene_coref.errors import InputError
from slovene_coref.tagging.stanza_tagger import StanzaTagger

MODELS = "fixtures/stanza"


def test_the_words_stay_as_they_are():
    words = [["Mlada", "Ana", "c\u030caka", "."], ["New York", "\u00ad", "a" * 5000], ["je"] * 450]
    document = Document.from_sentences(words)
    tagged = StanzaTagger(MODELS).tag(document)
    assert [word[:3] for word in tagged.words] == [word[:3] for word in document.words]
    assert tagged.words[2].tags[:3] == ("čakati", "VERB", "Vmpr3s")
    assert all(word.tags.xpos for word in tagged.words)
    assert StanzaTagger(MODELS).tag(Document.from_sentences([])).words == ()


def test_only_annotated_documents_are_cached(tmp_path, monkeypatch):
    cache = tmp_path / "tags.sqlite"
    document = Document.from_sentences([["Ana", "čaka"]])
    StanzaTagger(MODELS, cache).tag(document)
    assert not cache.exists()

    first = StanzaTagger(MODELS, cache).tag(document.with_chains([]))
    monkeypatch.delattr(StanzaTagger, "_run")
    assert StanzaTagger(MODELS, cache).tag(document.with_chains([])) == first


def test_missing_models_get_the_command_that_fetches_them(tmp_path):
    with pytest.raises(InputError, match=r"stanza\.download\('sl'"):
        StanzaTagger(str(tmp_path)).tag(Document.from_sentences([["Ana"]]))
