"""Reads a bake's files from disk or memory, and defines the package's error."""

import mmap
import os
from collections.abc import Mapping
from pathlib import Path
from typing import Literal, NamedTuple

Buffer = bytes | bytearray | memoryview
Source = str | os.PathLike[str] | Buffer | Mapping[str, Buffer]
"""A source is a manifest's path, its bytes, or files by name with the manifest first."""

Code = Literal[
    "cannot_read",
    "malformed",
    "newer_version",
    "mismatched",
    "needs_extras",
    "no_context",
    "device_limit",
    "unsupported_encoding",
    "out_of_memory",
    "gl_failure",
    "bad_argument",
]


class Error(Exception):
    """The message names the file, the cause and the cure. The codes are the C++ runtime's."""

    def __init__(self, code: Code, message: str) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return self.message


class File(NamedTuple):
    label: str
    data: memoryview


def label_of(source: Source) -> str:
    if isinstance(source, str | os.PathLike):
        return os.fspath(source)
    return next(iter(source), "") if isinstance(source, Mapping) else "the manifest in memory"


def _read(path: Path, mapped: bool) -> File:
    try:
        with path.open("rb") as file:
            if mapped and path.stat().st_size != 0:
                # A private mapping is writable, which ctypes needs to take its address.
                return File(str(path), memoryview(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_COPY)))
            return File(str(path), memoryview(file.read()))
    except OSError as error:
        raise Error("cannot_read", f"{path}: {error.strerror}; check the path, or bake it first") from error


def manifest_file(source: Source) -> File:
    if isinstance(source, str | os.PathLike):
        return _read(Path(source), mapped=False)
    data = next(iter(source.values()), b"") if isinstance(source, Mapping) else source
    return File(label_of(source), memoryview(bytes(data)))


def image_file(source: Source, name: str, mapped: bool) -> File:
    if not name or set(name) & set("/\\\0:" if os.name == "nt" else "/\\\0"):
        raise Error("malformed", f"the manifest names an image outside its own folder, {name!r}; bake it again")
    if isinstance(source, str | os.PathLike):
        return _read(Path(source).parent / name, mapped)
    if not isinstance(source, Mapping) or name not in source:
        raise Error("cannot_read", f"{name}: not among the files in memory; add it under this name")
    return File(name, memoryview(source[name]).cast("B"))
