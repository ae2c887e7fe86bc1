#!/usr/bin/env python3
"""The pre-commit hook. It runs the program that was released from this clone, or else the one on the PATH."""

import re
import shutil
import subprocess
import sys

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


def find_program() -> str | None:
    """Only the first run asks for a release, so that later commits need no network."""
    folder = project.ROOT / "build/hook"
    if not folder.exists():
        repository = origin()
        if repository:
            released.download_program(repository, folder)
        folder.mkdir(parents=True, exist_ok=True)
    return shutil.which("atlasbake", path=folder) or shutil.which("atlasbake")


if __name__ == "__main__":
    program = find_program()
    if program is None:
        sys.exit("this rev of atlasbake has no release for this machine; name a release's tag, or install atlasbake")
    sys.exit(subprocess.run([program, *sys.argv[1:]], check=False).returncode)
