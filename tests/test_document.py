import pytest

from slovene_coref import Chain, Document, InputError, Mention
from slovene_coref.document import Zero

DOCUMENT = Document.from_sentences(
    [["Ana", "dela", "v", "NLB-ju", "."], ["Uživa", "."]], "Ana dela v NLB-ju. Uživa."
)


def test_a_mention_of_characters_knows_the_words_that_it_touches():
    mention = DOCUMENT.mention_of_characters(11, 14)
    assert (mention.text, mention.word_start, mention.word_end) == ("NLB", 3, 4)
    assert DOCUMENT.cuts_a_word(mention)
    assert not DOCUMENT.cuts_a_word(DOCUMENT.mention_of_words(3, 4))


@pytest.mark.parametrize("span", [(3, 4), (5, 5), (20, 99), (-1, 3)])
def test_characters_that_are_no_mention_are_refused(span):
    with pytest.raises(InputError):
        DOCUMENT.mention_of_characters(*span)


def test_gaps_and_zeros_tell_mentions_apart_and_heads_do_not():
    plain = Mention(0, 17, 0, 4, "")
    assert plain == Mention(0, 17, 0, 4, "", 0.5, head=3, attributes={"a": "b"})
    with_gap = Mention(0, 17, 0, 4, "", gaps=((1, 3),))
    assert len({plain, with_gap, Mention(0, 17, 0, 4, "", zeros=(Zero(1),))}) == 3
    assert list(with_gap.words) == [0, 3]


def test_a_zero_between_sentences_belongs_to_one_of_them():
    closing, opening = Zero(5), Zero(5, opens_sentence=True)
    assert [DOCUMENT.sentence_of(zero) for zero in (closing, opening)] == [0, 1]
    assert [DOCUMENT.mention_of_zeros([zero]).start for zero in (closing, opening)] == [18, 19]


def test_chains_and_their_mentions_are_in_text_order():
    ana, bank, verb = (DOCUMENT.mention_of_words(word, word + 1) for word in (0, 3, 5))
    document = DOCUMENT.with_chains([Chain((bank,)), Chain((verb, ana))])
    assert [chain.mentions for chain in document.chains] == [(ana, verb), (bank,)]
    assert document.with_given_mentions().given_mentions == (ana, bank, verb)
