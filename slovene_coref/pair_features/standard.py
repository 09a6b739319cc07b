"""The ten features of Klemen and Žitnik (2022), Table 3."""

from rapidfuzz.distance import JaroWinkler

from slovene_coref.pair_features.pair_feature import PairFeature
from slovene_coref.pair_features.tagged_mention import TaggedMention

TABLE_3 = (
    "string_match", "same_sentence", "same_gender", "same_number", "is_appositive",
    "is_alias", "is_prefix", "is_suffix", "is_reflexive", "jw_dist",
)  # fmt: skip


@PairFeature.register("string_match")
class StringMatch(PairFeature):
    """The same lemmas. Pronouns need the same form: "on" is the lemma of "ga" and of "jo"."""

    columns = ("string match",)

    def __call__(self, earlier: TaggedMention, later: TaggedMention) -> list[float]:
        same_lemmas = earlier.lemmas == later.lemmas and not later.is_pronoun
        return [same_lemmas or earlier.text == later.text]


@PairFeature.register("same_sentence")
class SameSentence(PairFeature):
    columns = ("same sentence",)

    def __call__(self, earlier: TaggedMention, later: TaggedMention) -> list[float]:
        return [earlier.sentence == later.sentence]


@PairFeature.register("same_gender")
class SameGender(PairFeature):
    columns = ("same gender", "different gender")

    def __call__(self, earlier: TaggedMention, later: TaggedMention) -> list[float]:
        return _agreement(earlier.gender, later.gender)


@PairFeature.register("same_number")
class SameNumber(PairFeature):
    columns = ("same number", "different number")

    def __call__(self, earlier: TaggedMention, later: TaggedMention) -> list[float]:
        return _agreement(earlier.number, later.number)


@PairFeature.register("is_appositive")
class IsAppositive(PairFeature):
    """Two noun phrases with only a comma between them."""

    columns = ("is appositive",)

    def __call__(self, earlier: TaggedMention, later: TaggedMention) -> list[float]:
        set_off = later.start == earlier.end + 1 and earlier.next_word == ","
        return [set_off and earlier.has_noun and later.has_noun]


@PairFeature.register("is_alias")
class IsAlias(PairFeature):
    """One mention's lemmas are all among the other's."""

    columns = ("is alias",)

    def __call__(self, earlier: TaggedMention, later: TaggedMention) -> list[float]:
        first, second = set(earlier.lemmas), set(later.lemmas)
        return [first <= second or second <= first]


@PairFeature.register("is_prefix")
class IsPrefix(PairFeature):
    """One mention's lemmas begin the other's."""

    columns = ("is prefix",)

    def __call__(self, earlier: TaggedMention, later: TaggedMention) -> list[float]:
        return [earlier.lemmas[: len(later.lemmas)] == later.lemmas[: len(earlier.lemmas)]]


@PairFeature.register("is_suffix")
class IsSuffix(PairFeature):
    """One mention's lemmas end the other's."""

    columns = ("is suffix",)

    def __call__(self, earlier: TaggedMention, later: TaggedMention) -> list[float]:
        return [earlier.lemmas[-len(later.lemmas) :] == later.lemmas[-len(earlier.lemmas) :]]


@PairFeature.register("is_reflexive")
class IsReflexive(PairFeature):
    """A reflexive pronoun, and a mention before it in its sentence."""

    columns = ("is reflexive",)

    def __call__(self, earlier: TaggedMention, later: TaggedMention) -> list[float]:
        return [later.is_reflexive and earlier.sentence == later.sentence]


@PairFeature.register("jw_dist")
class JaroWinklerDistance(PairFeature):
    columns = ("Jaro-Winkler distance",)

    def __call__(self, earlier: TaggedMention, later: TaggedMention) -> list[float]:
        return [JaroWinkler.distance(earlier.text, later.text)]


def _agreement(first: str | None, second: str | None) -> list[float]:
    """Same and different, or neither where a value is unknown."""
    return [first == second, first != second] if first and second else [0, 0]
