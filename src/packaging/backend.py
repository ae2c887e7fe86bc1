"""What `pip install` of a clone runs, and so what pre-commit runs. It compiles nothing, and needs no other package."""

import re
import subprocess
from pathlib import Path

import pack
import project
import released


def origin() -> str | None:
    """Returns the web address of the repository that this was cloned from."""
    if not (project.ROOT / ".git").exists():
        return None
    command = ["git", "-C", str(project.ROOT), "config", "remote.origin.url"]
    address = subprocess.run(command, capture_output=True, text=True, check=False).stdout.strip()
    address = re.sub(r"^(?:ssh://)?git@([^:/]+)[:/]", r"https://\1/", address)
    address = re.sub(r"//[^/]*@", "//", address)  # urllib would take a login for a part of the host's name
    return address.removesuffix("/").removesuffix(".git") if address.startswith(("http://", "https://")) else None


def build_wheel(wheel_directory: str, config_settings: object = None, metadata_directory: object = None) -> str:
    """Without a release it gives the loader alone, and the hook then runs the program that is on the PATH."""
    repository = origin()
    wheel = released.released_wheel(repository) if repository else None
    if wheel is None:
        return pack.write_wheel(Path(wheel_directory), "any", {}, {})
    name, content = wheel
    Path(wheel_directory, name).write_bytes(content)
    return name
