"""The server, with a request for each text, from four clients on loopback."""

import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection

from local_server import local_server
from stopwatch import print_seconds

CLIENTS = 4


def client(texts: list[str]) -> None:
    with closing(HTTPConnection("127.0.0.1", port)) as connection:
        for text in texts:
            connection.request("POST", "/resolve", json.dumps({"text": text}).encode())
            response = connection.getresponse()
            answer = response.read()
            assert response.status == 200, answer


with local_server() as (_, port), ThreadPoolExecutor(CLIENTS) as pool:
    print_seconds(lambda texts: list(pool.map(client, (texts[n::CLIENTS] for n in range(CLIENTS)))))
