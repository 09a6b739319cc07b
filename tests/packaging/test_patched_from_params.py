from typing import TYPE_CHECKING, Literal, Optional

import pytest
from allennlp.common import FromParams, Lazy, Params
from allennlp.common.checks import ConfigurationError

if TYPE_CHECKING:
    from decimal import Decimal


class Part(FromParams):
    def __init__(self, width: int):
        self.width = width


class Whole(FromParams):
    def __init__(
        self,
        union: Part | None = None,
        quoted: "Part | None" = None,
        forward: Optional["Part"] = None,
        either: int | Part = 0,
        parts: "dict[str, Part | None] | None" = None,
        lazy: "Lazy[Part] | None" = None,
        pooling: Literal["first", "mean"] = "first",
        levels: list[Literal[1, 2]] | None = None,
        unresolved: "Decimal | None" = None,
    ):
        vars(self).update(locals())


class Child(Whole):
    def __init__(self, **kwargs):
        super().__init__(**kwargs)


@pytest.mark.parametrize("cls", [Whole, Child])
@pytest.mark.parametrize("key", ["union", "quoted", "forward", "either"])
def test_part_is_constructed(cls, key):
    assert getattr(cls.from_params(Params({key: {"width": 3}})), key).width == 3


def test_containers():
    config = {"parts": {"a": {"width": 1}, "b": None}, "lazy": {"width": 2}, "levels": [2, 1]}
    whole = Whole.from_params(Params(config))
    assert (whole.parts["a"].width, whole.parts["b"]) == (1, None)
    assert whole.lazy.construct().width == 2
    assert whole.levels == [2, 1]


def test_defaults():
    whole = Whole.from_params(Params({"union": None}))
    assert (whole.union, whole.quoted, whole.lazy, whole.pooling) == (None, None, None, "first")


@pytest.mark.parametrize(
    ("config", "message"),
    [
        ({"pooling": "max"}, "pooling must be one of 'first', 'mean', not 'max'"),
        ({"levels": [True]}, "levels.0 must be one of 1, 2, not True"),
        ({"union": {"width": "3"}}, "Expected width to be"),
        ({"either": {}}, '"width" is required'),
        ({"unresolved": {"width": 3}}, "not imported at run time"),
    ],
)
def test_wrong_value_is_named(config, message):
    with pytest.raises(ConfigurationError, match=message):
        Whole.from_params(Params(config))
