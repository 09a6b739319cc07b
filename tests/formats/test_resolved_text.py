import io
from dataclasses import replace

from slovene_coref import Chain, Resolver
from slovene_coref.cli.main import main
from slovene_coref.formats.registry import read_documents, write_documents
from slovene_coref.text.segmentation import segment


def annotated(text, *chains):
    """Each chain is a name and its mentions, each found at its last place in the text."""
    document = segment(text)

    def mention(part):
        return document.mention_of_characters(text.rindex(part), text.rindex(part) + len(part))

    return document.with_chains(Chain(tuple(map(mention, parts)), name) for name, *parts in chains)


def test_a_verb_keeps_its_words_and_gains_the_name():
    document = Resolver.load().resolve("Janez Novak je župan. Včeraj je dejal, da bo odstopil.")
    assert "Včeraj je dejal [Janez Novak], da" in document.resolved_text()


def test_a_mention_that_says_the_name_in_any_case_is_left_alone():
    document = annotated(
        "Pišem županu Janezu Novaku.\r\nNovak ne bere. Banka Slovenije molči.",
        ("Janez Novak", "županu Janezu Novaku", "Novak"),
        ("Banka Slovenije", "Banka Slovenije"),
        ("Slovenija", "Slovenije"),
    )
    assert document.resolved_text() == (
        "Pišem županu Janezu Novaku.\r\nNovak [Janez Novak] ne bere. Banka Slovenije molči."
    )


def test_nested_mentions_are_named_from_the_inside_out_and_each_name_once():
    document = annotated(
        "Njena direktorica hvali vodjo podjetja.",
        ("Lipa", "Njena", "podjetja"),
        ("Maja", "Njena direktorica", "direktorica"),
        ("Bor", "vodjo podjetja"),
    )
    assert document.resolved_text() == (
        "Njena [Lipa] direktorica [Maja] hvali vodjo podjetja [Lipa] [Bor]."
    )


def test_a_name_never_splits_a_word():
    document = annotated("Delnice NLB-ja rastejo.", ("Nova Ljubljanska banka", "NLB"))
    assert document.resolved_text() == "Delnice NLB-ja [Nova Ljubljanska banka] rastejo."


def test_a_corpus_gets_names_from_its_tags_but_never_a_pronoun(fixtures, capsys):
    assert main(["convert", str(fixtures / "formats" / "sample.conllu"), "--to", "text"]) == 0
    out, err = capsys.readouterr()
    assert "čaka nanj." in out
    assert "Onadva ji [Mlada Ana] odpreta" in out
    assert "1 chains that have no name to add" in err


def test_a_zero_is_named_where_it_stands(fixtures):
    document = next(read_documents([str(fixtures / "formats" / "sample.conllu")]))
    chains = [replace(c, name="Bor") for c in document.chains if c.mentions[-1].zeros]
    assert "nanj [Bor]. [Bor] Pismo" in document.with_chains(chains).resolved_text()


def test_a_file_gets_the_exact_text_and_a_terminal_no_orders():
    class Terminal(io.StringIO):
        def isatty(self):
            return True

    documents = [segment("a\x1b[2J\n"), segment("b")]
    write_documents(documents, "text", file := io.StringIO())
    write_documents(documents, "text", terminal := Terminal())
    assert file.getvalue() == "a\x1b[2J\n\nb\n"
    assert "\x1b" not in terminal.getvalue()
