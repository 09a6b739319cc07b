"""Hands over to ../repackage.py: PEP 517 does not let `backend-path` leave the project."""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from repackage import UnsupportedOperation, build_sdist, build_wheel

__all__ = ["UnsupportedOperation", "build_sdist", "build_wheel"]
