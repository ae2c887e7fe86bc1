import contextlib
import os
import pty
import subprocess
from pathlib import Path

import pytest
from kit import BAKER, noise, run, write

COMMANDS = ["bake", "check", "icons", "inspect", "diff", "extract", "preview", "init", "docs"]


def on_terminal(*arguments, **environment):
    ours, theirs = pty.openpty()
    with subprocess.Popen([BAKER, *arguments], stdout=theirs, stderr=theirs, env={"TERM": "xterm", **environment}):
        os.close(theirs)
        shown = b""
        with contextlib.suppress(OSError):
            while more := os.read(ours, 4096):
                shown += more
    os.close(ours)
    return shown.decode()


def test_help_and_version():
    assert run("--version").stdout.startswith("atlasbake 1.")
    assert run(status=2).stderr == run("--help").stdout
    for command in COMMANDS:
        assert f"  {command} " in run("--help").stdout
        assert f"\n  atlasbake {command}" in run(command, "--help").stdout.split("Examples:")[1].replace(
            "source <(", ""
        )


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("bkae", "did you mean 'bake'?"),
        ("bake -p p -o a --tilesize 8", "did you mean '--tile-size'?"),
        ("bake -p p -o a --layout gird", "did you mean 'grid'?"),
        ("bake -p p -o a --levels -1", "whole number"),
        ("bake -p p -o", "--output"),
        ("bake -p p", "add -o"),
        ("bake -p p -o out/", "names a folder"),
        ("check", "nothing to read"),
        ("diff a", "argument is missing"),
    ],
)
def test_wrong_usage(line, words):
    assert words in run(*line.split(), status=2).stderr


def test_caret_and_colour():
    write(".", {"b.mccpp": '1:\tname "é", texture.all ston', "assets/textures/stone.png": noise(0)})
    assert run("bake", "b.mccpp", "-o", "a", status=1).stderr == (
        "b.mccpp:1:26: error: no pack has the texture 'ston'; did you mean 'stone'? [missing-texture]\n"
        '  1 | 1: name "é", texture.all ston\n'
        "    |                          ^\n"
    )
    assert "\x1b[1;31merror:" in on_terminal("check", "b.mccpp")
    assert "\x1b" not in on_terminal("check", "b.mccpp", NO_COLOR="1")


def test_quiet_and_verbose():
    write("p", {"a.png": noise(0), "b.png": noise(0)})
    arguments = ("bake", "-p", "p", "-o", "a", "--encoding", "bc7")
    quiet, verbose = run(*arguments, "-q"), run(*arguments, "-v")
    assert quiet.stdout + quiet.stderr == "" and "[small-tiles-compressed]" in verbose.stderr
    assert all(
        words in verbose.stdout for words in ("2 textures into 2 tiles", "saved 368 B", "PSNR", "dB  a (tile 1)")
    )


def test_completions_and_man_page():
    for name in ("bash", "zsh", "man"):
        Path(name).write_text(run("docs", name).stdout)

    def complete(*words):
        script = 'source ./bash; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); _atlasbake; echo "${COMPREPLY[*]}"'
        return subprocess.check_output(["bash", "-c", script, "-", "atlasbake", *words], text=True).split()

    assert complete("in") == ["inspect", "init"] and complete("bake", "--lay") == ["--layout"]
    assert complete("bake", "--encoding", "b") == ["bc7", "bc3"] and complete("bake", "-p", "") == []

    offered = '_arguments() { print -l -- "$@" }; words=(atlasbake bake --); CURRENT=3; source ./zsh'
    assert ":layout:(auto layers grid packed)" in subprocess.check_output(["zsh", "-fc", offered], text=True)
    page = subprocess.run(
        ["groff", "-man", "-ww", "-Tascii", "-P-cbou", "man"], capture_output=True, text=True, check=True
    )
    assert page.stderr == "" and "--memory-budget SIZE" in page.stdout
