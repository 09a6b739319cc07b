import pytest

from slovene_coref.linking.spelling import spell, stem


@pytest.mark.parametrize(
    "forms",
    [
        "Novak Novaka Novaku Novakom Novakov Novakovega Novakova",
        "Ljubljana Ljubljane Ljubljani Ljubljano",
        "Kranjec Kranjca Kranjcu",
        "Pahor Pahorja Pahorjem Pahorjeva",
        "Britanija Britanije Britaniji",
    ],
)
def test_inflected_forms_share_a_stem(forms):
    assert len({stem(form) for form in forms.split()}) == 1


def test_a_shared_beginning_is_no_shared_stem():
    assert not spell(("Britanija",)).stems & spell(("Brionih",)).stems


def test_a_name_shares_an_acronym_with_its_short_form():
    assert spell(("Nova", "Ljubljanska", "banka")).acronyms & spell(("NLB",)).acronyms
    assert spell(("Urad", "za", "varstvo", "konkurence")).acronyms & spell(("UVK",)).acronyms


@pytest.mark.parametrize(
    "forms",
    [
        "Иванов Иванова Ивановым Иванову",
        "Россия России Россию Россией",
        "новый нового новыми новая",
    ],
)
def test_russian_forms_share_a_stem(forms):
    assert len({stem(form) for form in forms.split()}) == 1
