import shutil

import pytest

from slovene_coref import InputError
from slovene_coref.document import Zero
from slovene_coref.formats.side_tags import with_tags


def texts(document):
    return [[mention.text for mention in chain.mentions] for chain in document.chains]


def test_corefud(read, samples):
    (document,) = read(samples / "sample.conllu")
    assert (
        document.text
        == "Mlada Ana čaka nanj. Pismo je prinesel od župana. Onadva ji odpreta ovojnico."
    )
    assert [word.text for word in document.words[3:5]] == ["na", "njega"]
    ana, he, letter, _, both, _ = document.chains
    assert (ana.type, ana.mentions[0].head) == ("person", 1)
    assert ana.mentions[0].attributes == {"other": "status:new"}
    assert [mention.text for mention in he.mentions] == ["nj", ""]
    assert he.mentions[1].head == Zero(6, opens_sentence=True)
    assert list(letter.mentions[0].words) == [6, 9, 10]
    assert both.attributes["includes"] == ["e2", "e4"]


def test_conll2012(read, samples):
    first, second = read(samples / "sample.conll")
    assert (first.id, second.id) == ("news/mill", "news/mill:1")
    assert texts(first) == [["The miller", "his"], ["his mill", "It"]]
    assert first.sentences == ((0, 6), (6, 8))


def test_conll2012_with_spaces_or_an_empty_last_column(read, samples, tmp_path):
    text = (samples / "sample.conll").read_text()
    for variant in (text.replace("\t", "   "), text.replace("\t-\n", "\t\n")):
        (tmp_path / "a.conll").write_text(variant)
        assert read(tmp_path / "a.conll") == read(samples / "sample.conll")


def test_webanno_as_inception_exports_it(read, samples):
    (document,) = read(samples / "inception.tsv")
    assert document.text == "😀 Žiga\tdela v\nNLB-ju.\n\nNjegova banka_1 \\ raste"
    assert document.sentences == ((0, 6), (6, 10))
    assert texts(document) == [["Žiga", "Njegova"], ["NLB", "Njegova banka_1"]]
    assert [chain.type for chain in document.chains] == ["PER", "a|b"]
    assert document.source.unread == ("the layer Mood",)


def test_rucoco(read, samples):
    (document,) = read(samples / "rucoco.json")
    assert texts(document) == [["Маша", "Маша"], ["Петя"], ["Они"], ["мэра"]]
    assert not any(map(document.cuts_a_word, document.mentions))
    assert document.chains[2].attributes["includes"] == ["e0", "e1"]


def test_rucor_with_drifting_offsets_and_a_repeated_span(read, samples, tmp_path, capsys):
    (document,) = read(samples / "rucor")
    assert texts(document) == [["Рыжий кот", "Он"]]
    assert (document.sentences, document.mentions[0].head) == (((0, 4), (4, 7)), 1)
    assert "1 rows repeat a span" in capsys.readouterr().err
    assert read(shutil.make_archive(tmp_path / "rucor", "zip", samples / "rucor")) == [document]


def test_side_tags_join_the_name_types(read, fixtures, tmp_path):
    (document,) = read(fixtures / "senticoref" / "1.tsv")
    tags = with_tags(document, fixtures / "senticoref_tags").words[1].tags
    assert (tags.xpos[:2], tags.name_type) == ("Np", "LOC")

    with pytest.raises(InputError, match="tags of document '1' are missing"):
        with_tags(document, tmp_path)
    rows = (fixtures / "senticoref_tags" / "1.tsv").read_text().splitlines(keepends=True)
    for kept, message in (
        (rows[:2] + rows[3:], r"1\.tsv:3: .*'Kranja'"),
        (rows[:-1], "rows of tags"),
    ):
        (tmp_path / "1.tsv").write_text("".join(kept))
        with pytest.raises(InputError, match=message):
            with_tags(document, tmp_path)


@pytest.mark.parametrize(
    ("name", "old", "new", "message"),
    [
        ("sample.conllu", "Entity=e1)|", "", r":6: the mention '\(e1' is never closed"),
        ("sample.conllu", "Entity=e1)|", "Entity=e9)|", r":7: 'e9\)' closes no open mention"),
        ("sample.conllu", "(e1-person-2", "(e1-person-3", ":6: the head is '3'"),
        ("sample.conllu", "e3[2/2]", "e3", ":17: .* has 1 of 2 parts"),
        ("sample.conllu", "\n3\tčaka", "\n4\tčaka", ":8: expected word 3"),
        ("sample.conllu", "\t5\tcase\t5:case\t_", "\t9\tcase\t5:case\t_", ":10: HEAD 9"),
        ("sample.conll", "\t1)\n", "\t-\n", r":5: the mention '\(1' is never closed"),
        ("sample.conll", "\t1)\n", "\t1\n", ":6: '1' is not made of brackets"),
        ("inception.tsv", "42-47", "42-99", ":22: the offsets 42-99 lie outside"),
        ("inception.tsv", "3-7\t", "4-7\t", ":11: the text has 'iga' at 4-7"),
        ("inception.tsv", "Ž", "Z\u030c", ":11: .*decomposed"),
        ("inception.tsv", "coref->1-1", "coref", ":11: 'coref' is not a label, or a chain link"),
        ("rucoco.json", "[0, 4]", "[0, 400]", ":1: characters 0 to 400 are no mention"),
    ],
)
def test_a_fault_is_named_with_its_line(read, samples, tmp_path, name, old, new, message):
    (tmp_path / name).write_text((samples / name).read_text().replace(old, new))
    with pytest.raises(InputError, match=name + message):
        read(tmp_path / name)


@pytest.mark.parametrize(
    ("name", "cut_before"),
    [
        ("sample.conllu", "\tpunct\t3:punct\t_\n\n# sent_id = obisk-3"),
        ("sample.conllu", "5\t.\t."),
        ("sample.conllu", "1\tOnadva"),
        ("sample.conll", "news/mill\t1\t1"),
        ("inception.tsv", "2-4"),
        ("inception.tsv", "2-1\t"),
    ],
)
def test_a_cut_off_file_is_noticed(read, samples, tmp_path, name, cut_before):
    text = (samples / name).read_text()
    (tmp_path / name).write_text(text[: text.rindex(cut_before)])
    with pytest.raises(InputError, match=rf"{name}:\d+: .*cut off"):
        read(tmp_path / name)


def test_xml_entities_are_not_resolved(read, tmp_path):
    (tmp_path / "secret").write_text("geslo")
    (tmp_path / "a.tcf").write_text(
        f'<!DOCTYPE D-Spin [<!ENTITY x SYSTEM "{(tmp_path / "secret").as_uri()}">]>\n'
        '<D-Spin><tokens><token ID="t">&x;</token></tokens></D-Spin>'
    )
    with pytest.raises(InputError, match=r"a\.tcf:2: the XML entity &x; is not resolved"):
        read(tmp_path / "a.tcf")
