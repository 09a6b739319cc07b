from typing import Any, TypeVar

from torch import distributed

Value = TypeVar("Value")


def from_all_workers(value: Value) -> list[Value]:
    """Each worker's `value`, in a distributed run. All of them must ask."""
    values: list[Any] = [None] * distributed.get_world_size()
    distributed.all_gather_object(values, value)
    return values
