"""What a release and a checkout must agree on: the version, the sources, and the names of the files."""

import hashlib
import re
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
VERSION = re.findall(r"project\(atlasbake VERSION (\S+)", (ROOT / "CMakeLists.txt").read_text(encoding="utf-8"))[0]

# A static program suits every C library, and pip wants each of them named.
WHEEL_PLATFORMS = {
    "linux-x86_64": "manylinux_2_17_x86_64.musllinux_1_1_x86_64",
    "linux-aarch64": "manylinux_2_17_aarch64.musllinux_1_1_aarch64",
    "windows-x86_64": "win_amd64",
}


def program_name(target: str) -> str:
    return "atlasbake.exe" if target.startswith("windows") else "atlasbake"


def archive_folder(target: str) -> str:
    return f"atlasbake-{VERSION}-{target}"


def archive_name(target: str) -> str:
    return archive_folder(target) + (".zip" if target.startswith("windows") else ".tar.gz")


def wheel_name(platforms: str) -> str:
    return f"atlasbake-{VERSION}-py3-none-{platforms}.whl"


def read_tree(root: Path, *patterns: str) -> dict[str, bytes]:
    """Leaves out what Python and pip leave behind in a source folder."""
    found = {path.relative_to(root).as_posix(): path for pattern in patterns for path in root.glob(pattern)}
    litter = re.compile(r"__pycache__/|\.egg-info/|python/build/")
    return {
        name: path.read_bytes() for name, path in sorted(found.items()) if path.is_file() and not litter.search(name)
    }


def source_digest() -> str:
    """Every commit between two releases has the same version, so this tells which one was released."""
    digest = hashlib.sha256()
    for name, content in read_tree(ROOT, "CMakeLists.txt", "cmd/**/*", "src/**/*").items():
        # Git for Windows changes the ends of lines.
        digest.update(name.encode() + hashlib.sha256(content.replace(b"\r\n", b"\n")).digest())
    return digest.hexdigest()
