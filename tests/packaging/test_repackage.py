"""The build code, on a stand-in for the official wheel."""

import hashlib
import os
import runpy
import zipfile
from pathlib import Path

import pytest

pytest.importorskip("patch_ng")
WheelFile = pytest.importorskip("wheel.wheelfile").WheelFile
backend = runpy.run_path(str(Path(__file__).parents[2] / "packaging" / "repackage.py"))

PATCH = "Why.\n\n--- a/stub.py\n+++ b/stub.py\n@@ -1 +1 @@\n-old\n+new\n"


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    official = tmp_path / "stub-1.0-py3-none-any.whl"
    with WheelFile(official, "w") as wheel:
        wheel.writestr("stub.py", "old\n")
        wheel.writestr("stub-1.0.dist-info/WHEEL", "Wheel-Version: 1.0\nTag: py3-none-any\n")
        wheel.writestr(
            "stub-1.0.dist-info/METADATA",
            "Metadata-Version: 2.1\nName: stub\nVersion: 1.0\nRequires-Python: >=3.7\n"
            "Requires-Dist: torch (<1.13)\n\nČitaj me.\n",
        )
    (tmp_path / "pyproject.toml").write_text(
        '[project]\nname = "stub"\nversion = "1.0+modern"\nrequires-python = ">=3.11"\n'
        'dependencies = ["torch>=2"]\noptional-dependencies = {more = ["lmdb"]}\n'
        '[tool.repackage]\nrequirement = "stub===1.0"\n'
        f'sha256 = "{hashlib.sha256(official.read_bytes()).hexdigest()}"\n'
    )
    (tmp_path / "patches").mkdir()
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", tmp_path.as_uri())


def test_wheel_is_patched_and_relabelled():
    Path("patches/01.patch").write_text(PATCH, newline="\r\n")
    name = backend["build_wheel"](".")
    assert name == "stub-1.0+modern-py3-none-any.whl"
    with WheelFile(name) as wheel:  # Reading checks the hashes in RECORD.
        assert wheel.read("stub.py") == b"new\n"
        metadata = wheel.read("stub-1.0+modern.dist-info/METADATA").decode()
    assert metadata == (
        "Metadata-Version: 2.1\nName: stub\nVersion: 1.0+modern\nRequires-Python: >=3.11\n"
        'Requires-Dist: torch>=2\nProvides-Extra: more\nRequires-Dist: lmdb; extra == "more"\n'
        "\nČitaj me.\n"
    )


def test_changed_wheel_is_refused():
    with zipfile.ZipFile("stub-1.0-py3-none-any.whl", "a") as wheel:
        wheel.writestr("extra.py", "")
    with pytest.raises(backend["BuildError"], match="SHA-256"):
        backend["build_wheel"](".")


def test_patch_that_does_not_fit_stops_the_build():
    Path("patches/01.patch").write_text(PATCH.replace("-old", "-other"))
    with pytest.raises(backend["BuildError"], match="does not apply"):
        backend["build_wheel"](".")
