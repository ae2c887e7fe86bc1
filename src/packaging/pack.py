"""Puts a built program into an archive and a wheel: pack.py TARGET BUILD_FOLDER OUT_FOLDER."""

import base64
import gzip
import hashlib
import io
import stat
import sys
import tarfile
import zipfile
from pathlib import Path

import project

# A fixed time makes the same files give the same archive. This is the first that a zip can hold.
ZIP_TIME, TAR_TIME = (1980, 1, 1, 0, 0, 0), 315_532_800

METADATA = f"""\
Metadata-Version: 2.1
Name: atlasbake
Version: {project.VERSION}
Summary: Bakes texture atlases for block games, and loads them
Requires-Python: >=3.10
"""


def mode_of(name: str) -> int:
    return 0o755 if name.endswith(("/atlasbake", "/atlasbake.exe")) else 0o644


def under(folder: str, files: dict[str, bytes]) -> dict[str, bytes]:
    return {f"{folder}/{name}": content for name, content in files.items()}


def write_zip(path: Path, files: dict[str, bytes]) -> None:
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in files.items():
            entry = zipfile.ZipInfo(name, ZIP_TIME)
            entry.external_attr = (stat.S_IFREG | mode_of(name)) << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)


def write_tar(path: Path, files: dict[str, bytes]) -> None:
    stream = io.BytesIO()
    with tarfile.open(fileobj=stream, mode="w") as archive:
        for name, content in files.items():
            entry = tarfile.TarInfo(name)
            entry.size, entry.mode, entry.mtime = len(content), mode_of(name), TAR_TIME
            archive.addfile(entry, io.BytesIO(content))
    path.write_bytes(gzip.compress(stream.getvalue(), mtime=0))


def write_wheel(folder: Path, platforms: str, programs: dict[str, bytes], licences: dict[str, bytes]) -> str:
    """Returns the file's name. pip installs the program itself as the command, so no Python starts before it."""
    stem = f"atlasbake-{project.VERSION}"
    tags = "".join(f"Tag: py3-none-{platform}\n" for platform in platforms.split("."))
    wheel = f"Wheel-Version: 1.0\nGenerator: atlasbake\nRoot-Is-Purelib: false\n{tags}"
    files = project.read_tree(project.ROOT / "src/loaders/python", "atlasbake/**/*")
    files |= under(f"{stem}.data/scripts", programs) | under(f"{stem}.dist-info/licenses", licences)
    files |= under(f"{stem}.dist-info", {"METADATA": METADATA.encode(), "WHEEL": wheel.encode()})

    record = ""
    for name, content in files.items():
        digest = base64.urlsafe_b64encode(hashlib.sha256(content).digest()).decode().rstrip("=")
        record += f"{name},sha256={digest},{len(content)}\n"
    files[f"{stem}.dist-info/RECORD"] = f"{record}{stem}.dist-info/RECORD,,\n".encode()
    write_zip(folder / project.wheel_name(platforms), files)
    return project.wheel_name(platforms)


def main(target: str, build: Path, out: Path) -> None:
    programs = project.read_tree(build, project.program_name(target))
    licences = project.read_tree(build / "licences", "**/*")
    files = programs | under("licences", licences) | project.read_tree(project.ROOT, "*.md", "docs/**/*", "schemas/*")
    out.mkdir(parents=True, exist_ok=True)
    archive = out / project.archive_name(target)
    (write_zip if archive.suffix == ".zip" else write_tar)(archive, under(project.archive_folder(target), files))
    write_wheel(out, project.WHEEL_PLATFORMS[target], programs, licences)
    (out / f"atlasbake-{project.VERSION}.source-digest").write_text(project.source_digest() + "\n")


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]), Path(sys.argv[3]))
