"""Parquet: a row is an object of the JSON Lines format, and a null is a missing key."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import datetime
from itertools import islice
from math import ceil
from typing import Any, NamedTuple

import msgspec

from slovene_coref.document import Document, Source
from slovene_coref.errors import InputError
from slovene_coref.formats import jsonl
from slovene_coref.formats.files import InputFile

SUFFIX = ".parquet"

_ROWS_AT_ONCE = 256


class Rows(NamedTuple):
    """Rows `start` to `end` of a row group. In errors, the file's rows stand for lines."""

    group: int
    start: int
    end: int
    first_line: int
    size: int


def sections(file: InputFile, size: int) -> Iterator[Rows]:
    """Runs of about `size` bytes. Row groups are cut too, since a file often has only one."""
    with _open(file) as table:
        before = 0
        for index in range(table.num_row_groups):
            group = table.metadata.row_group(index)
            if count := group.num_rows:
                row_size = max(1, group.total_byte_size / count)
                step = ceil(size / row_size)
                for start in range(0, count, step):
                    end = min(start + step, count)
                    yield Rows(
                        index, start, end, before + start + 1, ceil((end - start) * row_size)
                    )
            before += count


def read(file: InputFile, rows: Rows) -> Iterator[Document]:
    for number, row in enumerate(_rows(file, rows), start=rows.first_line):
        try:
            record = _without_nulls(row.to_pylist()[0])
        except (ValueError, OverflowError) as error:  # such as a string that is not UTF-8
            file.on_error(InputError(f"cannot read this row: {error}", file.name, number), None)
            continue
        record = msgspec.to_builtins(record, builtin_types=[bytes], enc_hook=_as_text)
        try:
            document = jsonl.from_json(record)
        except InputError as error:
            file.on_error(InputError(error.reason, file.name, number), jsonl.dump(record).rstrip())
        else:
            yield replace(document, source=Source("jsonl", file.name, number))


def _rows(file: InputFile, rows: Rows) -> Iterator[Any]:
    """Each as a batch of one row, so that a faulty value spoils no other."""
    last_line = rows.first_line + rows.end - rows.start - 1
    with _open(file, f"rows {rows.first_line} to {last_line}") as table:
        batches = table.iter_batches(_ROWS_AT_ONCE, [rows.group], use_threads=False)
        places = ((batch, place) for batch in batches for place in range(len(batch)))
        for batch, place in islice(places, rows.start, rows.end):
            yield batch.slice(place, 1)


@contextmanager
def _open(file: InputFile, wanted: str = "its rows") -> Iterator[Any]:
    from pyarrow import ArrowException
    from pyarrow.parquet import ParquetFile

    with file.open() as stream:
        try:
            # Without a buffer, a row group's whole columns are read before its first row.
            yield ParquetFile(stream, buffer_size=1 << 20, pre_buffer=False)
        except (ArrowException, OSError) as error:
            if isinstance(error, OSError) and error.errno:  # the disk's fault, not the file's
                raise
            reason = f"this Parquet file is damaged, so not all of {wanted} were read: {error}"
            raise InputError(reason, file.name) from None


def _as_text(value: object) -> str:
    """For what JSON has no form for, such as the pandas timestamps that nanoseconds become."""
    return value.isoformat() if isinstance(value, datetime) else str(value)


def _without_nulls(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _without_nulls(item) for key, item in value.items() if item is not None}
    return list(map(_without_nulls, value)) if isinstance(value, list) else value
