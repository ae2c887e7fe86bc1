"""The Python and JavaScript packages, installed as users would, against the C++ runtime on one set of cases."""

import collections
import os
import random
import re
import shutil
import struct
import subprocess
import sys
from pathlib import Path

import pytest
from kit import BUILD, ROOT, bake, noise, write

GAME = ("--config", ROOT / "examples/game/atlasbake.json")
LOADERS, FROZEN = ROOT / "src/loaders", ROOT / "tests/frozen"
PIP = (sys.executable, "-m", "pip", "-q", "--disable-pip-version-check")
OFFLINE = ("--no-index", "--no-build-isolation")
NPM = ("npm", "--silent", "--offline", "--no-audit", "--no-fund")


def call(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, check=False, timeout=600, **options)
    assert done.returncode == 0, done.stdout[-2000:] + done.stderr
    return done.stdout


@pytest.fixture(scope="session")
def installed(tmp_path_factory):
    """A folder with both packages, each installed from a file."""
    folder = tmp_path_factory.mktemp("installed")
    shutil.copytree(LOADERS, folder / "source")
    call(*PIP, "wheel", *OFFLINE, "source/python/", cwd=folder)
    call(*PIP, "install", *OFFLINE, "--target", "site", *folder.glob("*.whl"), cwd=folder)
    write(folder, {"package.json": {"type": "module"}})
    call(*NPM, "pack", "./source/js", cwd=folder)
    call(*NPM, "install", *folder.glob("*.tgz"), cwd=folder)
    shutil.rmtree(folder / "source")
    shutil.copy(ROOT / "tests/runtime/answers.js", folder)
    return folder


def python(installed, *arguments, **environment):
    return call(sys.executable, "-B", *arguments, env=os.environ | {"PYTHONPATH": installed / "site"} | environment)


def agree(ours, theirs):
    fractions = [re.fullmatch(r"-?[\d.]+(e-\d+)?", word) for word in (ours, theirs)]
    return ours == theirs or (all(fractions) and abs(float(ours)) < 100 and abs(float(ours) - float(theirs)) < 1e-6)


def assert_answers_agree(installed, *arguments):
    expected = call(BUILD / "runtime_answers", *arguments).splitlines()
    for answers in (
        python(installed, ROOT / "tests/runtime/answers.py", *arguments),
        call("node", installed / "answers.js", *arguments),
    ):
        manifest = None
        for ours, theirs in zip(expected, answers.splitlines(), strict=True):
            manifest = ours if ".atlas" in ours else manifest
            assert ours == theirs or all(map(agree, ours.split("\t"), theirs.split("\t"))), (manifest, ours, theirs)
            assert ours.count("\t") == theirs.count("\t"), (ours, theirs)
    return [line.split("\t") for line in expected]


def test_the_frozen_files(installed):
    manifests = sorted(FROZEN.rglob("*.atlas"))
    assert [line[0] for line in assert_answers_agree(installed, *manifests)].count("opened") == len(manifests) > 5


def test_every_layout_and_container(installed):
    write("more", {"odd.png": noise(1, 17, 40), "odd_n.png": noise(2, 17, 40), "größe.png": noise(3, 32)})
    more = ("-p", ROOT / "examples/game/cottage", "-p", "more", "--include", "*")
    cases = [
        "--maps",
        "--layout grid --max-extent 64 --animation-map --lookup",
        "--layout grid --gutter 0 --origin top-left --image dds --encoding bc3 --tile-size 16",
        "--layout packed --gutter 0 --maps",
        "--layout packed --origin top-left --max-extent 64 --encoding bc7 --filter linear-mipmap-linear",
        "--zstd 3",
        "--image png",
    ]
    for index, flags in enumerate(cases):
        bake(*GAME, *more, *flags.split(), stem=f"{index}/a")
    answers = assert_answers_agree(installed, *(f"{index}/a.atlas" for index in range(len(cases))))
    assert collections.Counter(line[0] for line in answers)["quad"] > 1000
    script = "import atlasbake; assert atlasbake.open('1/a.atlas').lookup_table() == open('1/a.lookup', 'rb').read()"
    python(installed, "-c", script)


@pytest.mark.parametrize("layout", ["layers", "grid", "packed"])
def test_damaged_and_newer_files_are_refused_with_the_same_codes(installed, layout):
    rng = random.Random(layout)
    bake(*GAME, "--layout", layout, "--tile-size", 4, "--max-tile-size", 4, stem="a")
    manifest, image = Path("a.atlas").read_bytes(), Path("a.ktx2").read_bytes()
    tables = [place for _, *place in struct.iter_unpack("<4s3I", manifest[24 : 24 + 16 * manifest[16]]) if place[1]]

    def with_word(data, at):
        word = struct.unpack_from("<I", data, at)[0]
        word = rng.choice([0, 1, 3, word + 1, word - 1, 2 * word, 65536, 2**31, -1]) % 2**32
        return data[:at] + struct.pack("<I", word) + data[at + 4 :]

    def in_a_table():
        offset, count, stride = rng.choice(tables)
        return min(offset + rng.randrange(count * stride) // 4 * 4, len(manifest) - 4)

    files = {f"t{n}.atlas": with_word(manifest, in_a_table()) for n in range(300)}
    files |= {f"h{at}.atlas": with_word(manifest, at) for at in range(0, 24 + 16 * manifest[16] + 112, 4)}
    files |= {"cut.atlas": manifest[:-1], "empty.atlas": b"", "new.atlas": manifest[:8] + b"\3" + manifest[9:]}
    for name, damaged in [*((at, with_word(image, at)) for at in range(0, 140, 4)), ("cut", image[:-1])]:
        files |= {f"i{name}/a.atlas": manifest, f"i{name}/a.ktx2": damaged}
    write(".", files | {"alone/a.atlas": manifest})
    manifests = [name for name in files if name.endswith(".atlas")] + ["alone/a.atlas", "absent.atlas", "a.json"]
    verdicts = collections.Counter(line[1] for line in assert_answers_agree(installed, "--verdicts", *manifests))
    assert all(verdicts[code] for code in "12345") and verdicts["2"] > 100 < verdicts["rgba8"]


def test_the_packages_carry_the_runtimes_shader(installed):
    shader = (ROOT / "src/runtime/atlasbake.glsl").read_text()
    assert python(installed, "-c", "import atlasbake; print(end=atlasbake.glsl.fragment_source())") == shader
    script = "import { fragmentSource } from 'atlasbake'; console.log(fragmentSource())"
    printed = call("node", "--input-type=module", "-e", script, cwd=installed)
    assert printed.split() == re.sub("//.*", "", shader).split()
    script = "import { wgsl } from 'atlasbake/webgpu'; console.log(wgsl)"
    printed = call("node", "--input-type=module", "-e", script, cwd=installed)
    assert printed.split() == re.sub("//.*", "", (ROOT / "src/runtime/atlasbake.wgsl").read_text()).split()


def test_both_install_from_a_git_url():
    shutil.copytree(LOADERS, "repository/src/loaders")
    for step in ("init", "add .", "-c user.name=test -c user.email=test@example.com commit -m all"):
        call("git", *step.split(), cwd="repository")
    address = f"git+{Path('repository').resolve().as_uri()}"
    call(*PIP, "install", *OFFLINE, "--target", "site", f"{address}#subdirectory=src/loaders/python")
    assert python(Path(), "-c", "import atlasbake; print(atlasbake.open.__name__)") == "open\n"

    # npm cannot install a folder of a repository, but it can install a branch that holds only that.
    tree = call("git", "rev-parse", "HEAD:src/loaders/js", cwd="repository").strip()
    author = ("-c", "user.name=test", "-c", "user.email=test@example.com")
    call(
        "git",
        "branch",
        "js",
        call("git", *author, "commit-tree", "-m", "js", tree, cwd="repository").strip(),
        cwd="repository",
    )
    write(".", {"package.json": {}})
    call(*NPM, "install", f"{address}#js")
    assert call("node", "-e", "import('atlasbake').then(({ open }) => console.log(typeof open))") == "function\n"


@pytest.mark.parametrize("library", ["pyglet", "PyOpenGL", "moderngl"])
def test_python_uploads_into_the_context_of(installed, library):
    definition = ROOT / "examples/game/blocks.mccpp"
    bake(definition, "--dedupe", "names", stem="assets/blocks")
    bake(definition, "--dedupe", "names", "-p", ROOT / "examples/autumn", stem="autumn")
    bake(definition, "--encoding", "bc7", "--layout", "packed", "--maps", stem="bc7")
    write("edit", {"bricks.png": noise(1)})
    bake(definition, "--dedupe", "names", "-p", "edit", stem="edited")
    bake(definition, "--encoding", "bc7", "--layout", "packed", "--maps", "-p", "edit", stem="bc7-edited")
    assert python(installed, ROOT / "tests/runtime/upload.py", library, EGL_PLATFORM="surfaceless") == "passed\n"


def test_a_python_engines_textures_are_found_beside_its_data():
    write(".", {"data/blocks.mcpy": '1: name "Stone", texture.all stone', "textures/stone.png": noise(1)})
    assert bake("data/blocks.mcpy").names == ["stone"]


def test_the_first_releases_runtime_reads_version_1_and_refuses_version_2():
    archive = subprocess.run(["git", "-C", ROOT, "archive", "13fa485", "src/runtime"], capture_output=True, check=False)
    if archive.returncode != 0:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("this needs the project's history")
    subprocess.run(["tar", "-x"], input=archive.stdout, check=True)
    sources = [path for path in Path("src/runtime").glob("*.cpp") if not path.name.startswith(("gl", "c_api"))]
    main = """#include <iostream>
        #include "atlasbake/pixels.hpp"
        int main(int, char** argv) {
            const auto atlas = atlasbake::Atlas::open(argv[1]);
            if (!atlas) std::cout << (atlas.error().code == atlasbake::ErrorCode::newer_version ? "newer" : "broken");
            else if (atlasbake::Pixels::open(*atlas, argv[1]))
                std::cout << atlas->tile("stone") << atlas->block_count();
        }"""
    write(".", {"main.cpp": main})
    call("c++", "-std=c++17", "-Isrc/runtime/include", "main.cpp", *sources, "-o", "released")
    for layout in ("layers", "grid", "packed"):
        baked = bake(*GAME, "--layout", layout)
        facts = f"{baked.textures['stone']['tile']}{len(baked.manifest['blocks'])}"
        assert call("./released", "out/a.atlas") == ("newer" if layout == "packed" else facts)
