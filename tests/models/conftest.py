import json

import pytest


@pytest.fixture(scope="session")
def stories(fixtures):
    return list(map(json.loads, (fixtures / "stories.jsonl").read_text("utf-8").splitlines()))


@pytest.fixture(scope="session")
def higher_order_archive(train):
    return train("higher_order")
