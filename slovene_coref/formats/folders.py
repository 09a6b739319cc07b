"""The files of a folder or a zip."""

import re
import zipfile
from collections.abc import Collection, Iterator, Sequence
from functools import partial
from pathlib import Path, PurePath

from slovene_coref.errors import InputError
from slovene_coref.formats.files import InputFile
from slovene_coref.notes import note

MAX_ZIP_GROWTH = 100  # text packs to about a sixth
_SMALL_ZIP = 1 << 26  # bytes that any zip may unpack to
_DAMAGED = "this zip is damaged or cut off"
_HIDDEN = re.compile(r"\.[^.].*|__MACOSX")
_ABOUT_A_CORPUS = re.compile(r"(readme|licen[cs]e|copying|split)\b.*\.txt", re.IGNORECASE)


def is_collection(path: str | Path) -> bool:
    """Whether `path` is a folder or a zip."""
    path = Path(path)
    return path.is_dir() or (
        path.is_file() and (path.suffix.lower() == ".zip" or zipfile.is_zipfile(path))
    )


def find_files(path: str | Path, suffixes: Collection[str] | None = None) -> Iterator[InputFile]:
    """The file at `path`, or those in that folder or zip: all, or those with these suffixes."""
    path = Path(path)
    if not path.exists():
        raise InputError("no such file or folder", str(path))
    if path.is_dir():
        yield from map(InputFile.at, files_in(path, suffixes))
    elif is_collection(path):
        archive = _open_zip(path)
        for member in sorted(archive.namelist()):
            if not member.endswith("/") and _is_wanted(PurePath(member), suffixes):
                yield InputFile(f"{path}/{member}", partial(archive.open, member))
    else:
        yield InputFile.at(path)


def files_in(folder: Path, suffixes: Collection[str] | None = None) -> Iterator[Path]:
    """Those that are not hidden, at any depth."""
    for file in sorted(folder.rglob("*")):
        if file.is_file() and _is_wanted(file.relative_to(folder), suffixes):
            yield file
        elif file.is_symlink() and not file.is_file():
            note(f"skipped {file}, a link that leads to no file")


def about_a_corpus(files: Sequence[InputFile], corpus_suffixes: Collection[str]) -> set[str]:
    """The names of the README and its like, which are no documents beside a corpus's files."""
    if not any(file.suffix in corpus_suffixes for file in files):
        return set()
    return {file.name for file in files if _ABOUT_A_CORPUS.fullmatch(PurePath(file.name).name)}


def report_skipped(skipped: Sequence[str], file_count: int, path: str) -> None:
    if len(skipped) == file_count:
        raise InputError("there is no file of a known format here", path)
    if skipped:
        more = f" and {len(skipped) - 3:,} more" * (len(skipped) > 3)
        note(f"skipped what is no document of a known format: {', '.join(skipped[:3])}{more}")


def _open_zip(path: Path) -> zipfile.ZipFile:
    """Members are read in place, so their names can lead nowhere."""
    try:
        archive = zipfile.ZipFile(path)
    except (zipfile.BadZipFile, NotImplementedError, UnicodeDecodeError):
        raise InputError(_DAMAGED, str(path)) from None
    members = archive.infolist()
    if any(member.header_offset < 0 for member in members):  # bytes are missing before its index
        raise InputError(_DAMAGED, str(path))
    # Only with these two methods does `zipfile` stop at the size that a member declares.
    bounded = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
    if any(member.flag_bits & 1 or member.compress_type not in bounded for member in members):
        raise InputError("this zip is encrypted or not deflated: unpack it first", str(path))
    size = sum(member.file_size for member in members)
    if size > max(_SMALL_ZIP, MAX_ZIP_GROWTH * path.stat().st_size):
        reason = f"this zip unpacks to {size:,} bytes, over {MAX_ZIP_GROWTH} times its size"
        raise InputError(f"{reason}: unpack it yourself if you trust it", str(path))
    return archive


def _is_wanted(path: PurePath, suffixes: Collection[str] | None) -> bool:
    hidden = any(map(_HIDDEN.fullmatch, path.parts))
    return not hidden and (suffixes is None or path.suffix.lower() in suffixes)
