"""A PEP 517 backend that turns an official wheel into a patched one.

The project's pyproject.toml names the wheel under [tool.repackage] and gives the new version and
requirements under [project]. The files in its patches/ folder are applied in order of name.
"""

import hashlib
import os
import subprocess
import sys
import tempfile
import tomllib
from email.parser import Parser
from email.policy import compat32
from pathlib import Path
from typing import Any

import patch_ng
from wheel.wheelfile import WheelFile


class BuildError(Exception):
    """The official wheel could not be fetched or patched."""


class UnsupportedOperation(Exception):
    """PEP 517's way for a backend to say that it makes no source distribution."""


def build_wheel(
    wheel_directory: str,
    config_settings: dict[str, Any] | None = None,
    metadata_directory: str | None = None,
) -> str:
    """Build the project in the current folder and return the wheel's file name."""
    settings = tomllib.loads(Path("pyproject.toml").read_text(encoding="utf-8"))
    project, upstream = settings["project"], settings["tool"]["repackage"]
    stem = f"{project['name'].replace('-', '_')}-{project['version']}"
    target = Path(wheel_directory, f"{stem}-py3-none-any.whl")
    with tempfile.TemporaryDirectory() as scratch:
        tree = Path(scratch, "tree")
        official = download(upstream["requirement"], upstream["sha256"], Path(scratch))
        with WheelFile(official) as wheel:
            wheel.extractall(tree)
            dist_info = (tree / wheel.dist_info_path).rename(tree / f"{stem}.dist-info")
        for patch in sorted(Path("patches").glob("*.patch")):
            apply_patch(patch, tree)
        rewrite_metadata(dist_info / "METADATA", project)
        with WheelFile(target, "w") as wheel:
            wheel.write_files(str(tree))
    return target.name


def build_sdist(sdist_directory: str, config_settings: dict[str, Any] | None = None) -> str:
    """Refuse: the build code lies outside the project, so a source distribution cannot build."""
    raise UnsupportedOperation("this project builds only as a wheel")


def download(requirement: str, sha256: str, folder: Path) -> Path:
    """Fetch a wheel with pip, which knows the user's index, proxy and cache settings."""
    command = [sys.executable, "-m", "pip", "download", "--quiet", "--disable-pip-version-check"]
    command += ["--no-deps", "--only-binary=:all:", "--dest", str(folder), requirement]
    # A constraints file that pins our version would rule out the official one.
    environment = {key: value for key, value in os.environ.items() if key != "PIP_CONSTRAINT"}
    if subprocess.run(command, env=environment, check=False).returncode:
        raise BuildError(f"pip could not download {requirement}")
    (wheel,) = folder.glob("*.whl")
    found = hashlib.sha256(wheel.read_bytes()).hexdigest()
    if found != sha256:
        raise BuildError(f"{wheel.name} has the SHA-256 hash {found}, not {sha256}")
    return wheel


def apply_patch(patch: Path, tree: Path) -> None:
    """Apply one unified diff to the unpacked wheel."""
    # Git may check the file out with CRLF line ends.
    changes = patch_ng.fromstring(patch.read_bytes().replace(b"\r\n", b"\n"))
    if not changes or not changes.apply(root=str(tree)):
        raise BuildError(f"{patch} does not apply")


def rewrite_metadata(path: Path, project: dict[str, Any]) -> None:
    """Replace the version and the requirements; authors, licence and description stay."""
    policy = compat32.clone(max_line_length=0)
    headers, _, description = path.read_text(encoding="utf-8").partition("\n\n")
    metadata = Parser(policy=policy).parsestr(headers)
    metadata.replace_header("Version", project["version"])
    metadata.replace_header("Requires-Python", project["requires-python"])
    del metadata["Requires-Dist"], metadata["Provides-Extra"]
    for requirement in project["dependencies"]:
        metadata["Requires-Dist"] = requirement
    for extra, requirements in project.get("optional-dependencies", {}).items():
        metadata["Provides-Extra"] = extra
        for requirement in requirements:
            metadata["Requires-Dist"] = f'{requirement}; extra == "{extra}"'
    path.write_text(metadata.as_string() + description, encoding="utf-8")
