"""Feeds the command damaged copies of a sample: `python damage.py SAMPLE COPIES SEED`.

It prints how many were read and how many refused. A traceback, an error that does not name the
file, or passing the caps on time and memory ends it with another status than 0.
"""

import io
import random
import re
import resource
import shutil
import signal
import sys
from collections import Counter
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from tempfile import TemporaryDirectory

from slovene_coref.cli.main import main
from slovene_coref.formats.writers import WRITERS

SECONDS_A_COPY, MEMORY = 30, 2 << 30
MARKS = [bytes([byte]) for byte in b'\0\t\n\r "#&(),-./:<=>[\\]_{|}\xc4\xff']
VALUES = [*'0 -1 1.5 999999999 1e999 ² null [] ""'.encode().split(), b"9" * 5000]


def damage(data, rng):
    """One of the things that a bad disk, editor or script does to a file."""
    lines = data.splitlines(keepends=True) or [b""]
    place, line, other = rng.randint(0, len(data)), *rng.choices(range(len(lines)), k=2)
    kind = rng.randrange(9)
    if kind == 0:
        return data[:place]
    if kind == 1:
        return data[:place] + data[place + rng.choice([1, 1, 5, 50]) :]
    if kind == 2:
        return data[:place] + rng.choice(MARKS) * rng.choice([1, 1, 1, 5000]) + data[place:]
    if kind in (3, 4, 5):
        pattern = rb"\d+" if kind < 5 else rb'"[^"]*"|[^\t\n]+'
        start, end = rng.choice([match.span() for match in re.finditer(pattern, data)] or [(0, 0)])
        return data[:start] + rng.choice([*VALUES, b"", b"%d" % rng.randrange(30)]) + data[end:]
    if kind == 6:
        del lines[line]
    elif kind == 7:
        lines.insert(line, lines[other])
    else:
        lines[line], lines[other] = lines[other], lines[line]
    return b"".join(lines)


def run(*arguments):
    with redirect_stderr(io.StringIO()) as messages, redirect_stdout(io.StringIO()):
        return main(list(map(str, arguments))), messages.getvalue()


def try_a_copy(sample, folder, rng):
    copy = (shutil.copytree if sample.is_dir() else shutil.copy)(sample, folder / sample.name)
    file = rng.choice(sorted(path for path in folder.rglob("*") if path.is_file()))
    for _ in range(rng.choice([1, 1, 3])):
        file.write_bytes(damage(file.read_bytes(), rng))
    status, message = run("stats", copy)
    if status:
        assert str(copy) in message, message
        return "refused"
    run("convert", copy, "--to", rng.choice(sorted(WRITERS)))
    run("score", copy, copy, "--match", rng.choice(["exact", "head"]))
    return "read"


if __name__ == "__main__":
    sample, copies, seed = Path(sys.argv[1]), int(sys.argv[2]), int(sys.argv[3])
    resource.setrlimit(resource.RLIMIT_DATA, (MEMORY, MEMORY))
    outcomes = Counter()
    for number in range(seed, seed + copies):
        signal.alarm(SECONDS_A_COPY)
        print(f"seed {number}", file=sys.stderr)
        with TemporaryDirectory() as folder:
            outcomes[try_a_copy(sample, Path(folder), random.Random(number))] += 1
    print(outcomes["read"], outcomes["refused"])
