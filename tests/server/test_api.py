import json
import re
from dataclasses import replace

import msgspec
import pytest
from fastapi.testclient import TestClient

from slovene_coref import Chain, Resolver, Tags
from slovene_coref.formats import jsonl
from slovene_coref.server import bodies
from slovene_coref.server.app import create_app
from slovene_coref.server.limits import Limits

TEXT = "😀 Janez Novak je župan Kranja.\r\nVčeraj je dejal, da bo odstopil."
STORY = "Ana ljubi Kranj , ker jo je sprejel , ona pa ostaja ."


@pytest.fixture(scope="module")
def client(resolver):
    return TestClient(create_app(resolver, limits=Limits(body_bytes=100_000, documents=3)))


def test_one_document_or_many_get_the_librarys_answers(client, resolver):
    records = [
        {"id": 7, "text": TEXT, "source": {"page": 1}},
        {"sentences": [["Ana", "spi", "."]], "mentions": [{"word_start": 0, "word_end": 1}]},
        {"text": ""},
    ]
    expected = [jsonl.to_json(resolver.resolve(jsonl.from_json(record))) for record in records]
    assert client.post("/resolve", json=records).json() == expected
    assert client.post("/resolve", json=records[0]).json() == expected[0]
    assert client.post("/resolve", json=expected).json()[0] == expected[0]
    assert client.post("/resolve", json=[]).json() == []


def test_an_answer_can_have_the_resolved_text_and_the_view(client, resolver):
    answer = client.post("/resolve?add=resolved_text&add=html", json={"text": TEXT}).json()
    document = resolver.resolve(TEXT)
    assert answer["resolved_text"] == document.resolved_text()
    assert answer["html"] == document._repr_html_()
    assert json.loads(msgspec.json.encode(msgspec.convert(answer, bodies.Output))) == (
        answer | {"id": ""}
    ), "the answer must be what OpenAPI describes"


@pytest.mark.parametrize("path", ["/resolve", "/predict/coref"])
@pytest.mark.parametrize(
    "body",
    [
        b"",
        b"{",
        b"3",
        b"[3]",
        b"{}",
        b'{"text": 3}',
        b'{"text": "\xff"}',
        b'{"text": "\\ud800"}',
        pytest.param(b'{"a":' * 10_000, id="deep"),
    ],
)
def test_a_malformed_body_gets_422(client, path, body):
    response = client.post(path, content=body)
    assert response.status_code == 422
    assert response.json()["detail"]


def test_a_refusal_says_what_is_wrong_and_where(client):
    records = [{"text": "a"}, {"text": "a", "mentions": [{"start": 0, "end": 10**9}]}]
    detail = client.post("/resolve", json=records).json()["detail"]
    assert detail.startswith("document 1: characters 0 to 1000000000 are no mention")
    response = client.post("/resolve?add=pdf", json=records[0])
    assert (response.status_code, "resolved_text" in response.json()["detail"]) == (422, True)


@pytest.mark.parametrize(
    ("body", "limit"),
    [
        ({"json": {"text": "a" * 100_000}}, "100,000 bytes"),
        ({"content": iter([b" " * 60_000] * 2)}, "100,000 bytes"),
        ({"json": [{"text": "a"}] * 4}, "3 documents"),
        (
            {"json": {"text": "A" * 10_000, "mentions": [{"start": 0, "end": 10_000}] * 101}},
            "100 times",
        ),
    ],
)
def test_too_much_gets_413(client, body, limit):
    response = client.post("/resolve", **body)
    assert response.status_code == 413
    assert limit in response.json()["detail"]


def test_openapi_describes_every_route_and_object(client):
    response = client.get("/openapi.json")
    assert set(response.json()["paths"]) == {"/resolve", "/predict/coref", "/health"}
    references = set(re.findall(r'"#/components/schemas/(\w+)"', response.text))
    assert references == set(response.json()["components"]["schemas"])


def link_the_story(documents):
    for document in documents:
        ana, kranj, jo, ona = (document.mention_of_words(i, i + 1) for i in (0, 2, 5, 9))
        chain = (ana, replace(jo, confidence=0.9), replace(ona, confidence=0.4))
        yield document.with_chains([Chain(chain, type="PER"), Chain((kranj,))])


def predict(tagger=None, **options):
    client = TestClient(create_app(Resolver(link_the_story), tagger))
    return client.post("/predict/coref", json={"text": STORY, **options}).json()


def test_slocoref_numbers_mentions_in_text_order_and_links_them_backwards():
    assert predict() == {
        "mentions": [
            {"id": 1, "start_idx": 0, "length": 3, "ner_type": "PER", "msd": "", "text": "Ana"},
            {"id": 2, "start_idx": 10, "length": 5, "ner_type": "O", "msd": "", "text": "Kranj"},
            {"id": 3, "start_idx": 22, "length": 2, "ner_type": "PER", "msd": "", "text": "jo"},
            {"id": 4, "start_idx": 38, "length": 3, "ner_type": "PER", "msd": "", "text": "ona"},
        ],
        "coreferences": [{"id1": 3, "id2": 1, "score": 0.9}, {"id1": 4, "id2": 3, "score": 0.4}],
    }


@pytest.mark.parametrize(
    ("options", "mentions", "links"),
    [
        ({"threshold": None, "return_singletons": None}, [1, 2, 3, 4], [3, 4]),
        ({"threshold": 0.9}, [1, 2, 3, 4], [3]),
        ({"return_singletons": False}, [1, 3, 4], [3, 4]),
        ({"threshold": 0.5, "return_singletons": False}, [1, 3], [3]),
    ],
)
def test_slocoref_drops_weak_links_and_then_lone_mentions(options, mentions, links):
    answer = predict(**options)
    assert [mention["id"] for mention in answer["mentions"]] == mentions
    assert [link["id1"] for link in answer["coreferences"]] == links


def test_a_tagger_fills_msd():
    def tagger(document):
        words = (word._replace(tags=Tags(xpos=word.text.upper())) for word in document.words)
        return replace(document, words=tuple(words))

    assert [m["msd"] for m in predict(tagger)["mentions"]] == ["ANA", "KRANJ", "JO", "ONA"]
