import asyncio
import threading

import httpx
import pytest
from fastapi.testclient import TestClient

from slovene_coref import Resolver
from slovene_coref.server.app import create_app
from slovene_coref.server.limits import Limits, Refusal
from slovene_coref.server.workers import Workers


@pytest.mark.parametrize("limits", [Limits(requests=2), Limits(body_bytes=20)])
def test_a_full_server_refuses_at_once_stays_healthy_and_recovers(limits):
    started, finish = threading.Semaphore(0), threading.Event()

    def slow_model(documents):
        started.release()
        assert finish.wait(30)
        return (document.with_chains([]) for document in documents)

    async def scenario():
        transport = httpx.ASGITransport(create_app(Resolver(slow_model), limits=limits))
        async with httpx.AsyncClient(transport=transport, base_url="http://test") as client:

            def post():
                return asyncio.create_task(client.post("/resolve", json={"text": "Ana spi"}))

            at_work = [post(), post()]
            for _ in at_work:
                assert await asyncio.to_thread(started.acquire, timeout=30)
            refused = await post()
            assert (refused.status_code, refused.headers["Retry-After"]) == (503, "1")
            assert (await client.get("/health")).json()["status"] == "ok"
            assert not any(task.done() for task in at_work)
            finish.set()
            assert [(await task).status_code for task in at_work] == [200, 200]
            assert (await post()).status_code == 200

    asyncio.run(scenario())


def test_no_work_is_done_for_a_client_that_has_left():
    async def has_left():
        return True

    bodies = []
    with pytest.raises(Refusal):
        asyncio.run(Workers(Limits()).run(bodies.append, b"", has_left))
    assert not bodies


def test_a_failure_is_logged_without_the_text(caplog):
    def broken_model(documents):
        raise KeyError(documents[0].text)

    response = TestClient(create_app(Resolver(broken_model))).post("/resolve", json={"text": "Ana"})
    assert response.status_code == 500
    assert "KeyError" in caplog.text
    assert "Ana" not in caplog.text
