"""Downloads the program that was released from these very sources: released.py REPOSITORY_URL FOLDER.

It exits with 1 if there is none for this machine.
"""

import hashlib
import io
import platform
import sys
import urllib.error
import urllib.request
import zipfile
from pathlib import Path

import project


def this_target() -> str:
    processor = platform.machine().lower().replace("amd64", "x86_64")
    return f"{platform.system().lower()}-{processor}"


def download(repository: str, name: str) -> bytes:
    with urllib.request.urlopen(f"{repository}/releases/download/v{project.VERSION}/{name}", timeout=60) as answer:
        return bytes(answer.read())


def has_these_sources(repository: str) -> bool:
    try:
        digest = download(repository, f"atlasbake-{project.VERSION}.source-digest")
    except urllib.error.HTTPError as error:
        if error.code != 404:
            raise
        return False
    return digest.strip() == project.source_digest().encode()


def released_wheel(repository: str) -> tuple[str, bytes] | None:
    """Returns the name and the bytes of this machine's wheel."""
    if this_target() not in project.WHEEL_PLATFORMS or not has_these_sources(repository):
        return None
    name = project.wheel_name(project.WHEEL_PLATFORMS[this_target()])
    content = download(repository, name)
    if f"{hashlib.sha256(content).hexdigest()}  {name}".encode() not in download(repository, "SHA256SUMS"):
        sys.exit(f"{name} from {repository} is not what the release's SHA256SUMS lists; try again")
    return name, content


def download_program(repository: str, folder: Path) -> bool:
    wheel = released_wheel(repository)
    if wheel is None:
        return False
    name = project.program_name(this_target())
    folder.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(io.BytesIO(wheel[1])) as archive:
        (folder / name).write_bytes(archive.read(f"atlasbake-{project.VERSION}.data/scripts/{name}"))
    (folder / name).chmod(0o755)
    return True


if __name__ == "__main__" and not download_program(sys.argv[1], Path(sys.argv[2])):
    sys.exit(f"{sys.argv[1]} has no release of these sources for {this_target()}")
