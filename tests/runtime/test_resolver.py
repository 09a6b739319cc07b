"""The Python API, on the bundled model."""

import itertools
import textwrap
import unicodedata
from concurrent.futures import ThreadPoolExecutor

import pytest

from slovene_coref import InputError, Resolver
from slovene_coref.runtime.resolver import BUNDLED_MODEL

MAYOR = "Janez Novak je župan Kranja. Včeraj je dejal, da bo odstopil."


@pytest.fixture(scope="module")
def resolver():
    return Resolver.load()


@pytest.fixture(scope="module")
def article(fixtures):
    return (fixtures / "novica.txt").read_text("utf-8")


def chains(document):
    return [[mention.text for mention in chain.mentions] for chain in document.chains]


def chain_with(document, text):
    return next(c for c in document.chains if any(text in m.text for m in c.mentions))


def test_three_lines(resolver):
    document = resolver.resolve(MAYOR)
    mayor = document.chains[0]
    assert (mayor.name, mayor.type) == ("Janez Novak", "PER")
    assert "je dejal" in chains(document)[0]
    assert all(MAYOR[m.start : m.end] == m.text for m in document.mentions)
    assert all(0 < mention.confidence <= 1 for mention in document.mentions)


def test_a_chain_is_named_in_the_nominative(resolver):
    document = resolver.resolve("Janezu Novaku so čestitali. Janez Novak se je zahvalil.")
    assert [chain.name for chain in document.chains] == ["Janez Novak"]


def test_similar_names_stay_apart(resolver):
    document = resolver.resolve("Kraljica je bila na Brionih. Britanija ima dolgo zgodovino.")
    assert chain_with(document, "Brionih") != chain_with(document, "Britanija")


def test_a_name_joins_its_chain_from_far_away(resolver, article):
    first, last = "Odvetnik Ožbolt Štrukelj je molčal.", "Ožbolt Štrukelj je nato odšel."
    document = resolver.resolve("\n\n".join([first, *[article] * 40, last]))
    mentions = chain_with(document, "Štrukelj").mentions
    assert mentions[-1].start >= document.text.index(last)


@pytest.mark.parametrize(
    "retype",
    [
        lambda text: text.replace("\n", "\r\n"),
        lambda text: unicodedata.normalize("NFD", text),
        lambda text: text.replace("»", "„").replace("«", "“"),
        lambda text: text.replace(" ", "\xa0").replace("Nova", "No\xadva"),
        lambda text: text.replace(". ", ". 🎉\x07 "),
        lambda text: "\n\n".join(textwrap.fill(part, 40) for part in text.split("\n\n")),
    ],
)
def test_typography_changes_nothing(resolver, article, retype):
    def summary(text):
        found = resolver.resolve(text).chains
        return [(c.name, c.type, [m.confidence for m in c.mentions]) for c in found]

    assert summary(retype(article)) == summary(article)


def test_the_caller_s_words_are_kept(resolver):
    words = [["Uprava", "NLB-ja", "molči", "."], ["NLB", "je", "največja", "banka", "."]]
    document = resolver.resolve(words)
    assert [word.text for word in document.words] == [*words[0], *words[1]]
    assert ("NLB", 1, 2) in [(m.text, m.word_start, m.word_end) for m in document.mentions]


def test_given_mentions(resolver):
    by_characters = resolver.resolve(MAYOR, mentions=[(36, 44), (0, 11), (21, 26)])
    assert chains(by_characters) == [["Janez Novak", "je dejal"], ["Kranj"]]
    by_words = resolver.resolve([["Ana", "Kos", "spi", "."]], mentions=[(0, 2)])
    assert chains(by_words) == [["Ana Kos"]]
    assert chains(resolver.resolve(MAYOR, mentions=[])) == []


@pytest.mark.parametrize("text", ["", " \n", "😀", "\ud83d", "..."])
def test_nothing_to_find(resolver, text):
    document = resolver.resolve(text)
    assert (document.text, document.chains) == (text, ())


@pytest.mark.parametrize("before", ["", "Lepa je ", "a" * 5000 + " je beseda, ki je ne pozna "])
def test_a_mention_at_the_very_end(resolver, before):
    assert chains(resolver.resolve(before + "Slovenija"))[-1] == ["Slovenija"]


@pytest.mark.parametrize("threads", [1, 3])
def test_a_text_gets_the_same_answer_alone_and_among_others(resolver, article, threads):
    def confidences(document):
        return document, [mention.confidence for mention in document.mentions]

    texts = [article * 8, MAYOR, "", article] * 3
    together = Resolver.load(threads=threads).resolve_many(texts)
    with ThreadPoolExecutor(4) as callers:
        alone = list(callers.map(resolver.resolve, texts))
    assert list(map(confidences, together)) == list(map(confidences, alone))


def test_resolve_many_is_lazy(resolver):
    first, second = itertools.islice(resolver.resolve_many(itertools.repeat(MAYOR)), 2)
    assert first == second == resolver.resolve(MAYOR)


def test_mistakes_are_named(resolver, tmp_path):
    with pytest.raises(InputError, match="list of sentences"):
        resolver.resolve(["Ana", "spi"])
    with pytest.raises(InputError, match="call resolve"):
        resolver.resolve_many(MAYOR)
    with pytest.raises(InputError, match="characters 5 to 500"):
        resolver.resolve(MAYOR, mentions=[(5, 500)])
    with pytest.raises(InputError, match="split this one"):
        resolver.resolve("ab " * 4_000_000)
    with pytest.raises(InputError, match="not an exported model"):
        Resolver.load(tmp_path)


def test_the_bundled_model_fits_in_40_mb():
    assert sum(path.stat().st_size for path in BUNDLED_MODEL.iterdir()) <= 40_000_000
