"""No command loses a file of the user's, and none needs a flag to replace its own."""

import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from kit import BAKER, BLUE, RED, ROOT, bake, flat, noise, run, snapshot, write

FROZEN = ROOT / "tests/frozen"
BAKE = "bake d.mccpp -p p -p z.zip -o x"

# By command and flag: a line that uses it, and the files that it then writes. {} stands for a path that it takes.
OUTPUTS = {
    "bake --output": (BAKE, "x.atlas x.json x.ktx2"),
    "bake --image": (f"{BAKE} --image png --image dds --origin top-left", "x.mip0.png x.mip3.png x.dds"),
    "bake --maps": (f"{BAKE} --maps", "x.normal.ktx2 x.specular.ktx2"),
    "bake --animation-map": (f"{BAKE} --animation-map", "x.animation.png"),
    "bake --icons": (f"{BAKE} --icons 8", "x.icons.atlas x.icons.json x.icons.ktx2"),
    "bake --lookup": (f"{BAKE} --lookup", "x.lookup"),
    "bake --preview": (f"{BAKE} --preview", "x.html"),
    "bake --watch": (f"{BAKE} --preview --watch", "x.live.js"),
    "bake --header": (BAKE + " --header {}", "ids.hpp"),
    "bake --embed": (BAKE + " --embed {}", "atlas.cpp"),
    "bake --lock": (BAKE + " --lock {}", "ids.lock"),
    "bake --depfile": (BAKE + " --depfile {}", "x.d"),
    "bake --stamp": (BAKE + " --stamp {}", ""),
    "check --write-baseline": ("check d.mccpp -p p -p z.zip --write-baseline {}", "known.json"),
    "diff --html": ("diff out/a.atlas out/a.json --html {}", "page.html"),
    "preview --output": ("preview out/a.atlas -o {}", "page.html"),
    "extract --output": ("extract out/a.atlas -o x", "x/a.png x/atlasbake.json"),
    "icons --output": ("icons d.mccpp -p p -p z.zip -o x", "x/1.png"),
    "init": ("init p", "p/atlasbake.json"),
}
# The cache keeps to a folder of its own, which test_cache.py tries.
NO_OUTPUTS = {
    "--pack",
    "--fallback",
    "--config",
    "--baseline",
    "--zstd",
    "--cache",
    "--list-images",
    "--size",
    "--only",
}

EACH_FILE = [(line.format(file), file) for line, files in OUTPUTS.values() for file in files.split()]
each_file = pytest.mark.parametrize(("line", "file"), EACH_FILE, ids=[f"{a.split()[0]}-{b}" for a, b in EACH_FILE])


@pytest.fixture(autouse=True)
def project(in_empty_folder):
    write(".", {"d.mccpp": "1: texture.all a, texture.top b", "p/a.png": noise(1), "z/b.png": noise(2)})
    shutil.make_archive("z", "zip", "z")
    bake("-p", "p")


def succeed(line):
    if "--watch" not in line:
        run(*line.split())
        return
    with subprocess.Popen(
        [BAKER, *line.split()], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True
    ) as baker:
        said = baker.stderr.readline()
        baker.terminate()
        assert "Watching" in said


def assert_refused(line, file):
    def everything():
        return snapshot("."), {path: path.lstat().st_mtime_ns for path in Path().rglob("*")}

    before = everything()
    said = run(*line.split(), status=2, timeout=60).stderr
    assert re.search(rf"^{re.escape(file)}: error: .*\[would-overwrite\]$", said, re.MULTILINE), said
    assert everything() == before


def test_every_flag_that_could_write_is_tried():
    """A new flag that takes a path, is among the outputs or says that it writes must join one of the two tables."""
    commands = re.findall(r"^  (\w+)  ", run("--help").stdout, re.MULTILINE)
    assert {"bake", "docs"} <= set(commands)
    could_write = set()
    for command in commands:
        for group in run(command, "--help").stdout.split("\n\n"):
            for flag, rest in re.findall(r"^  (?:-\w,)?(--[\w-]+)(.*(?:\n {20,}.*)?)", group, re.MULTILINE):
                if "Outputs:" in group or re.search(r"^ (FILE|DIR|STEM|PACK)\b|\b[Ww]rite\b", rest):
                    could_write.add(f"{command} {flag}")
    assert could_write >= OUTPUTS.keys() - {"init", "bake --maps", "bake --watch"}
    # `check` takes the flags of a bake, and writes none of their files.
    tried = OUTPUTS.keys() | {name.replace("bake", "check") for name in OUTPUTS}
    assert {name for name in could_write - tried if name.split()[1] not in NO_OUTPUTS} == set()


@each_file
def test_a_file_of_the_users_is_kept(line, file):
    for content in (
        "# Written by hand, for atlasbake\n",
        {"format": "mine", "name": "atlasbake"},
        b"\0" * 16383 + b"1",
    ):
        write(".", {file: content})
        assert_refused(line, file)


@each_file
def test_an_empty_file_is_replaced(line, file):
    for content in (b"", *([] if file == "ids.lock" else [bytes(5000)])):
        write(".", {file: content})
        succeed(line)
        assert Path(file).read_bytes().strip(b"\0")


@pytest.mark.parametrize(
    ("line", "file"), [case for case in EACH_FILE if case[0].split()[0] not in {"extract", "init"}]
)
def test_our_own_is_replaced_even_without_its_manifest(line, file):
    succeed(line)
    for manifest in {"x.atlas", "x.json"} - {file}:
        Path(manifest).unlink(missing_ok=True)
    before = Path(file).read_bytes()
    write(".", {"d.mccpp": "1: texture.all c\n2: texture.all b", "p/c.png": noise(3, 32), "p/gone.png.mcmeta": {}})
    bake("-p", "p")
    succeed(line + (" --layout grid --gutter 8 --levels 4" if line.startswith("bake") else ""))
    assert Path(file).read_bytes() != before


@pytest.mark.parametrize("flag", [flag for flag, (line, _) in OUTPUTS.items() if "{}" in line])
def test_an_input_is_kept_however_it_is_spelt(flag):
    line = OUTPUTS[flag][0]
    inputs = ["out/a.atlas", "out/a.json", "out/a.ktx2"] if "out/a" in line else ["d.mccpp", "p/a.png", "z.zip"]
    Path("here").symlink_to(".")
    for path in [*inputs, "atlasbake.json"]:
        for spelling in (path, f"here/out/../{path}"):
            assert_refused(line.format(spelling), spelling)
    if "d.mccpp" in line:
        write(".", {"d.mccpp": ""})
        assert_refused(line.format("d.mccpp"), "d.mccpp")


def test_a_page_that_a_pack_links_to_is_an_input():
    succeed(f"{BAKE} --image png")
    Path("p/linked.png").symlink_to("../x.mip0.png")
    assert_refused(f"{BAKE} --image png", "x.mip0.png")


def test_files_that_look_like_ours():
    bedrock = {"manifest.json": {"format_version": 2}, "blocks.json": {"stone": {"textures": "a"}}}
    write("be", bedrock | {"textures/blocks/a.png": flat(RED)})
    assert_refused("bake -p be -o be/blocks", "be/blocks.json")
    write(".", {"index.html": "<!doctype html>\n<title>atlasbake</title>\n<style></style>", "x.mip2.png": flat(BLUE)})
    assert_refused("bake -p p -o index --preview", "index.html")
    assert_refused(f"{BAKE} --image png", "x.mip2.png")
    for rules in ("x.atlas: \\\n  d.mccpp\n", "all: \\\n  game\n\ngame:\n\tcc game.c\n", "a.o: a.c \\\n b.h\n\nb.h:\n"):
        write(".", {"Makefile": rules})
        assert_refused(f"{BAKE} --depfile Makefile", "Makefile")


def test_one_kind_of_ours_is_not_replaced_by_another():
    succeed(f"{BAKE} --lock ids.lock")
    succeed("check -p p --write-baseline known.json")
    assert_refused(f"{BAKE} --header ids.lock", "ids.lock")
    assert_refused("bake -p p -o known", "known.json")
    assert_refused("check -p p --write-baseline x.json", "x.json")


def test_a_refused_bake_makes_no_folder_and_no_cache():
    write(".", {"x.json": "mine"})
    assert_refused(f"{BAKE} --lock new/ids.lock --encoding bc7 --cache work", "x.json")


def test_the_news_of_a_failed_bake_replaces_no_file():
    write(".", {"x.live.js": "mine"})
    assert_refused("bake missing.mccpp -p p -o x --preview --watch", "x.live.js")


def test_a_stamp_is_touched_and_never_emptied():
    write(".", {"notes": "mine"})
    Path("link").symlink_to("notes")
    for stamp in ("notes", "link"):
        os.utime("notes", (1, 1))
        succeed(f"{BAKE} --stamp {stamp}")
        assert Path("notes").read_text() == "mine" and Path("link").is_symlink()
        assert Path("notes").stat().st_mtime_ns >= Path().stat().st_mtime_ns, "a depfile may list the folder"


@pytest.mark.parametrize("kept", ["x.atlas", "x.json", None])
def test_an_optimised_image_is_ours_while_a_manifest_lists_it(kept):
    line = f"{BAKE} --image png --maps --animation-map"
    succeed(line)
    stripped = dict.fromkeys(["x.animation.png", "x.normal.mip1.png"], flat(RED))
    write(".", stripped)
    for manifest in {"x.atlas", "x.json"} - {kept}:
        os.remove(manifest)
    for file in stripped:
        if kept:
            succeed(line)
        else:
            assert_refused(line, file)
            os.remove(file)


def test_text_that_git_or_a_formatter_changed_is_ours():
    line = f"{BAKE} --header ids.hpp --depfile x.d --preview --lock ids.lock"
    succeed(line)
    for file in map(Path, ["ids.hpp", "x.d", "x.html"]):
        file.write_bytes(file.read_bytes().replace(b"\n", b"\r\n"))
    write(".", {"x.json": json.dumps(json.loads(Path("x.json").read_text()), sort_keys=True), "ids.lock": '7 "a"\n'})
    succeed(line)
    assert Path("ids.lock").read_text() == '7 "a"\n8 "b"\n'
    write(".", {"known.json": (FROZEN / "v1/baseline.json").read_text().replace("  ]", "=======\n  ]")})
    succeed("check -p p --baseline known.json --write-baseline known.json")


@pytest.mark.parametrize(
    "manifest", sorted(FROZEN.glob("*/*.atlas")), ids=lambda path: f"{path.parent.name}-{path.stem}"
)
def test_the_files_of_every_release_are_ours(manifest):
    """Each lies alone, so that it has to speak for itself."""
    for file in manifest.parent.glob(f"{manifest.stem}.*"):
        copy = Path(shutil.copy(file, write(file.name, {"note": ""})))
        flags = "--image ktx2 --image png --image dds --origin top-left --maps --animation-map --lookup"
        succeed(f"bake -p p -o {file.name}/{manifest.stem} {flags}")
        assert copy.read_bytes() != file.read_bytes()


def test_the_released_header_depfile_and_page_are_ours():
    released = {
        "ids.hpp": "// Generated by atlasbake. Edits are lost at the next bake.\n#pragma once\n",
        "x.d": "old\\ stamp: \\\n  a\\ b.png \\\n  p\n\na\\ b.png:\n\np:\n",
        "x.html": '<!doctype html>\n<link rel="icon" href="data:,">\n<title>atlasbake</title>\n<style>',
    }
    write(".", released)
    succeed(f"{BAKE} --header ids.hpp --depfile x.d --preview")
    assert all(Path(file).read_text(encoding="utf-8") != text for file, text in released.items())
