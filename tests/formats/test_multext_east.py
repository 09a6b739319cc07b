import pytest

from slovene_coref.document import Tags
from slovene_coref.formats.corpus import CorpusReader
from slovene_coref.formats.grammar import morphology, part_of_speech


@pytest.mark.parametrize(
    ("english", "slovene", "upos", "features"),
    [
        ("Ncfsn", "Sozei", "NOUN", "Case=Nom|Gender=Fem|Number=Sing"),
        ("Npmpg", "mte:Slmmr", "PROPN", "Case=Gen|Gender=Masc|Number=Plur"),
        ("Ncnda", "Sosdt", "NOUN", "Case=Acc|Gender=Neut|Number=Dual"),
        ("Vmep-sf", "Ggdd-ez", "VERB", "Gender=Fem|Number=Sing"),
        ("Va-r3p-n", "Gp-stm-n", "AUX", "Number=Plur"),
        ("Agpmsny", "Ppnmeid", "ADJ", "Case=Nom|Gender=Masc|Number=Sing"),
        ("Pp3fsa--y", "Zotzet--k", "PRON", "Gender=Fem|Number=Sing"),
        (
            "Ps3fpnsm",
            "Zstzmiem",
            "PRON",
            "Gender=Fem|Number=Plur|Gender[psor]=Masc|Number[psor]=Sing|Poss=Yes",
        ),
        ("Px------y", "Zp------k", "PRON", "Reflex=Yes"),
        ("Sl", "Dm", "ADP", ""),
        ("Cs", "Vd", "SCONJ", ""),
        ("Z", "U", "PUNCT", ""),
    ],
)
def test_both_alphabets_say_the_same(english, slovene, upos, features):
    for tag in (english, slovene):
        assert part_of_speech(Tags(xpos=tag)) == upos
        assert morphology(Tags(xpos=tag)) == morphology(Tags(feats=features))


@pytest.mark.real_data
@pytest.mark.parametrize(
    "corpus", ["ud_ssj/sl_ssj-ud-dev.conllu", "slobench/senticoref_ground_truth"]
)
def test_tags_agree_with_a_corpus_that_also_has_features(real_data, corpus):
    documents = CorpusReader().documents([str(real_data / corpus)])
    for tags in (word.tags for d in documents for word in d.words if word.tags.upos != "X"):
        for name in ("Gender", "Number", "Gender[psor]", "Reflex"):
            assert morphology(Tags(xpos=tags.xpos)).get(name) == morphology(tags).get(name), tags
