import json

import pytest

pytest.importorskip("ray")


@pytest.fixture(scope="session")
def records():
    """Documents that differ, with a character that `splitlines` would take for a line end."""

    def records(count, text="Župan Janez Novak je tu.\u2028Včeraj je dejal, da bo odstopil."):
        return [{"id": f"d{number}", "text": f"{text} {number}."} for number in range(count)]

    return records


@pytest.fixture(scope="session")
def as_lines():
    return lambda records: "".join(json.dumps(r, ensure_ascii=False) + "\n" for r in records)


@pytest.fixture(scope="session")
def joined():
    """A folder's shards as one text."""
    return lambda folder: "".join(p.read_text("utf-8") for p in sorted(folder.glob("*.jsonl")))
