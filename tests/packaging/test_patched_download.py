import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pytest
from allennlp.common.file_utils import cached_path


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(self.server.status)
        self.send_header("ETag", self.server.etag)
        self.send_header("Content-Length", "3")
        self.end_headers()
        self.wfile.write(self.server.body)


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.url = f"http://127.0.0.1:{server.server_port}/model"
        server.status, server.etag, server.body = 200, "1", b"old"
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


def test_copy_is_kept_until_the_file_changes(server, tmp_path):
    assert Path(cached_path(server.url, tmp_path)).read_text() == "old"
    server.body = b"new"
    assert Path(cached_path(server.url, tmp_path)).read_text() == "old"
    server.etag = "2"
    assert Path(cached_path(server.url, tmp_path)).read_text() == "new"


def test_copy_serves_when_the_server_is_down(server, tmp_path):
    copy = cached_path(server.url, tmp_path)
    server.shutdown()
    server.server_close()
    assert cached_path(server.url, tmp_path) == copy


@pytest.mark.parametrize(("status", "body"), [(404, b"no!"), (200, b"o")])
def test_failed_download_leaves_nothing(server, tmp_path, status, body):
    server.status, server.body = status, body
    with pytest.raises(FileNotFoundError, match="cannot fetch"):
        cached_path(server.url, tmp_path)
    assert not list(tmp_path.iterdir())
