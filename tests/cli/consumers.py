"""Installing the build under test, and building other projects against it."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import kit

GENERATORS = ["Ninja", "Unix Makefiles"]


def cached(name):
    return re.search(rf"^{name}:\w+=(.*)$", (kit.BUILD / "CMakeCache.txt").read_text(), re.MULTILINE)[1]


def compiler():
    """With the flags of the build under test, since a sanitized library links only into a sanitized program."""
    return [cached("CMAKE_CXX_COMPILER"), *cached("CMAKE_CXX_FLAGS").split()]


def shell(*command, status=0, env=None, **options):
    """Standard output and error together. `status` may be None for any failure."""
    program, *flags = compiler()
    env = {**os.environ, "CXX": program, "CXXFLAGS": " ".join(flags), "MAKEFLAGS": "", **(env or {})}
    done = subprocess.run(
        list(map(str, command)),
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        env=env,
        timeout=600,
        check=False,
        **options,
    )
    output = done.stdout.decode(errors="replace")
    assert done.returncode != 0 if status is None else done.returncode == status, output
    return output


def install(prefix):
    """Then moves it, so that nothing can rely on the prefix it was given."""
    shell("cmake", "--install", kit.BUILD, "--prefix", f"{prefix}-first")
    return Path(f"{prefix}-first").rename(prefix)


def pkg_config_path(prefix):
    return {"PKG_CONFIG_PATH": str(next(prefix.rglob("atlasbake.pc")).parent)}


def configure(source, generator, *arguments, **options):
    output = shell("cmake", "-S", source, "-B", Path(source) / "build", "-G", generator, *arguments, **options)
    assert "Warning" not in output, output
    return output


def copy_examples(folder):
    for name in ["cmake", "make", "game", "autumn"]:
        shutil.copytree(kit.ROOT / "examples" / name, Path(folder) / name, ignore=shutil.ignore_patterns("build"))


def edit(path, old, new):
    text = Path(path).read_text()
    assert old in text
    Path(path).write_text(text.replace(old, new))
