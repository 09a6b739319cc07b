import io
import random
from dataclasses import replace

import lxml.html

from slovene_coref import Chain, Document
from slovene_coref.formats.registry import read_documents, write_documents

MARKUP = "</span><script>alert(1)</script><img/src=x>&amp;\"'"


def written(documents, format):
    stream = io.StringIO()
    write_documents(documents, format, stream)
    return stream.getvalue()


def with_chains(document, spans):
    return document.with_chains(Chain((document.mention_of_words(*span),)) for span in spans)


def test_nested_and_crossing_mentions_cover_their_own_text():
    rng = random.Random(0)
    words = Document.from_sentences([list("abcdefghij")])
    for _ in range(50):
        document = with_chains(words, [sorted(rng.sample(range(11), 2)) for _ in range(5)])
        (text,) = lxml.html.fromstring(written([document], "html")).find_class("text")
        assert text.text_content() == document.text
        for number, chain in enumerate(document.chains, 1):
            pieces = text.xpath(f".//*[@data-chain={number}]")
            assert "".join(piece.text_content() for piece in pieces) == chain.mentions[0].text
            assert [piece.get("tabindex") for piece in pieces].count("0") == 1


def test_markup_in_a_text_stays_text_and_the_page_loads_nothing():
    document = Document.from_sentences([[MARKUP, "x"]], id=MARKUP)
    chain = Chain((document.mention_of_words(0, 1),), name=MARKUP, type=MARKUP)
    document = document.with_chains([chain])
    for html in (written([document], "html"), document._repr_html_()):
        page = lxml.html.document_fromstring(html)
        assert len(page.xpath("//script")) == 1
        assert not page.xpath("//img | //*[@src or @href]")
        assert page.xpath("//article")[0].text_content().count(MARKUP) == 4


def test_text_shows_zeros_and_gaps(fixtures):
    text = written(read_documents([str(fixtures / "formats" / "sample.conllu")]), "terminal")
    assert "[∅]₂[Pismo…]₃ je prinesel […od [župana]₄]₃." in text
    assert "1 Mlada Ana (person): Mlada Ana · ji\n" in text


def test_a_terminal_is_not_given_orders():
    document = with_chains(Document.from_sentences([["\x1b[2J", "x"]]), [(0, 1)])
    assert "\x1b" not in written([replace(document, id="\x1b[0m")], "terminal")


def test_very_deep_nesting_can_be_shown():
    words = Document.from_sentences([["a"] * 1500])
    assert "]₁₅₀₀" in written([with_chains(words, [(i, 1500) for i in range(1500)])], "terminal")
