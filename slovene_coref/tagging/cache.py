"""Tags on disk. SQLite lets several runs share them, and a killed run leaves no half entry."""

import json
import sqlite3
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path

Row = tuple[str | None, ...]  # a word's tags


@dataclass(frozen=True)
class TagCache:
    path: Path

    def get(self, question: object, compute: Callable[[], list[Row]]) -> list[Row]:
        key = sha256(json.dumps(question).encode()).hexdigest()
        self.path.parent.mkdir(parents=True, exist_ok=True)
        with closing(sqlite3.connect(self.path, timeout=60)) as database, database:
            database.execute("CREATE TABLE IF NOT EXISTS tags (key TEXT PRIMARY KEY, rows TEXT)")
            if found := database.execute("SELECT rows FROM tags WHERE key = ?", [key]).fetchone():
                return [*map(tuple, json.loads(found[0]))]
            rows = compute()
            database.execute("REPLACE INTO tags VALUES (?, ?)", [key, json.dumps(rows)])
            return rows
