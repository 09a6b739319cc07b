from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from slovene_coref import extras
from slovene_coref.cli.main import main
from slovene_coref.formats import jsonl


def test_the_command_serves_many_clients_on_loopback_and_logs_no_text(serve, resolver):
    texts = [f"Skrivnostni Janez Novak ima {n} let. Včeraj je odstopil." for n in range(16)]
    with serve("--max-body", "1") as server, httpx.Client(base_url=server.url) as client:
        with ThreadPoolExecutor(16) as pool:
            answers = pool.map(lambda text: client.post("/resolve", json={"text": text}), texts)
        assert [answer.json() for answer in answers] == [
            jsonl.to_json(document) for document in resolver.resolve_many(texts)
        ]
        assert client.post("/resolve", json={"text": "Skrivnost " * 110_000}).status_code == 413
        assert client.post("/resolve", content="Skrivnost").status_code == 422
        assert client.get("/resolve?text=Skrivnost").status_code == 405
    assert server.url.startswith("http://127.0.0.1:")
    assert "Skrivnost" not in server.log
    assert "Traceback" not in server.log


def test_a_missing_extra_gets_the_command_that_installs_it(monkeypatch, capsys):
    monkeypatch.setattr(extras, "find_spec", lambda name: None)
    assert main(["serve"]) == 1
    assert 'pip install ".[serve]"' in capsys.readouterr().err


def test_a_missing_tagger_stops_the_start(tmp_path, capsys):
    assert main(["serve", "--port", "0", "--tagger", str(tmp_path)]) == 1
    assert "stanza.download" in capsys.readouterr().err


def test_a_port_must_exist(capsys):
    with pytest.raises(SystemExit):
        main(["serve", "--port", "70000"])
    assert "65535" in capsys.readouterr().err
