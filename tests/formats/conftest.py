import io

import pytest

from slovene_coref.formats.files import InputFile
from slovene_coref.formats.readers import READERS
from slovene_coref.formats.registry import read_documents
from slovene_coref.formats.writers import write_quietly


@pytest.fixture
def samples(fixtures):
    return fixtures / "formats"


@pytest.fixture(scope="session")
def read():
    return lambda path: list(read_documents([str(path)]))


@pytest.fixture(scope="session")
def write():
    """The text that the documents become, and what the format could not hold."""

    def write(documents, format):
        stream = io.StringIO()
        losses = write_quietly(documents, format, stream)
        return stream.getvalue(), dict(losses)

    return write


@pytest.fixture(scope="session")
def round_trip(write):
    def round_trip(document, format):
        text, losses = write([document], format)
        data = io.BufferedReader(io.BytesIO(text.encode()))
        (back,) = READERS[format].read(InputFile(f"{document.id}.x", lambda: data))
        return back, losses

    return round_trip
