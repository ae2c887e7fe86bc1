"""A bake as a build step: it runs once after each change, and at no other time."""

import json
import shutil
from pathlib import Path

import consumers
import kit
import pytest
from consumers import GENERATORS, configure, edit, shell

ODD = "my game #1 $5 é"


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    return consumers.install(tmp_path_factory.mktemp("installed") / "prefix")


class Build:
    def __init__(self, folder, *command, env=None):
        self.folder, self.command, self.env = Path(folder), command, env
        self.stem = self.folder / "build/blocks"

    def run(self, status=0):
        return shell(*self.command, cwd=self.folder, env=self.env, status=status)

    def bakes(self):
        output = self.run()
        return output.count("Baking blocks") + output.count("atlasbake bake ")

    def times(self):
        """Of the outputs, and of the program if there is one."""
        files = [*self.folder.glob("build/blocks.[ajk]*"), *self.folder.glob("build/game")]
        return {file.name: file.stat().st_mtime_ns for file in files}

    def once(self):
        assert self.bakes() == 1
        before = self.times()
        assert self.bakes() == 0
        assert self.times() == before
        return kit.Bake(self.stem)


def cmake_build(folder, generator, *arguments):
    configure(folder, generator, *arguments)
    return Build(folder, "cmake", "--build", "build")


def go_through_changes(build, root, script):
    """`root` has the example's game/ and autumn/, and `script` has the flags."""
    base, pack = root / "game/assets/textures", root / "autumn"
    assert build.once().textures["dirt"]["source"]["pack"] == 0

    before = build.times()
    (base / "dirt.png").touch()
    build.once()
    assert build.times() == before, "identical outputs are left alone, and nothing relinks"

    kit.write(base, {"dirt.png": kit.flat(kit.RED)})
    assert (build.once().tile("dirt") == kit.RED).all(), "an edit"

    kit.write(pack, {"dirt.png": kit.flat(kit.GREEN), "sand.png": kit.noise(1, 16, 64)})
    assert (build.once().tile("dirt") == kit.GREEN).all(), "a new override"

    kit.write(pack, {"sand.png.mcmeta": {"animation": {"frametime": 7}}})
    assert [ticks for _, ticks in build.once().steps("sand")] == [7] * 4, "new metadata"

    (pack / "dirt.png").rename(pack / "stone.png")
    baked = build.once()
    assert (baked.tile("stone") == kit.GREEN).all() and (baked.tile("dirt") == kit.RED).all(), "a rename"

    (pack / "stone.png").unlink()
    assert build.once().textures["stone"]["source"]["pack"] == 0, "a deletion"

    edit(root / "game/blocks.mccpp", 'name "Dirt"', 'name "Soil"')
    assert "Soil" in [block["name"] for block in build.once().manifest["blocks"]], "a definition"

    edit(script, "--layout layers", "--layout grid")
    assert build.once().layout["kind"] == "grid", "an option"

    for ending in ["ktx2", "atlas", "json"]:
        Path(f"{build.stem}.{ending}").unlink()
        build.once()
        assert Path(f"{build.stem}.{ending}").exists()

    (base / "dirt.png").write_bytes(b"half saved")
    for _ in range(2):
        assert "dirt.png" in build.run(status=None), "a failed bake is tried again"
    kit.write(base, {"dirt.png": kit.flat(kit.BLUE)})
    build.once()


@pytest.mark.parametrize("generator", GENERATORS)
def test_the_cmake_example_follows_every_change(prefix, generator):
    consumers.copy_examples(".")
    build = cmake_build("cmake", generator, f"-DCMAKE_PREFIX_PATH={prefix}")
    go_through_changes(build, Path(), "cmake/CMakeLists.txt")

    Path("cmake/build/game").rename("alone")
    shutil.rmtree("cmake/build")
    assert shell("./alone") == "dirt comes from textures, and its mean colour is 0 0 255\n"


def test_the_makefile_example_follows_every_change(prefix):
    consumers.copy_examples(".")
    go_through_changes(Build("make", "make", env=consumers.pkg_config_path(prefix)), Path(), "make/Makefile")
    assert shell("build/game", cwd="make") == "dirt comes from textures, and its mean colour is 0 0 255\n"


def bake_only_project(folder, call):
    head = "cmake_minimum_required(VERSION 3.21)\nproject(game NONE)\nfind_package(atlasbake REQUIRED)\n"
    return kit.write(folder, {"CMakeLists.txt": head + call})


@pytest.mark.parametrize("generator", GENERATORS)
def test_cmake_follows_every_change_in_a_folder_with_an_odd_name(prefix, generator):
    consumers.copy_examples(ODD)
    # CMake itself cannot have a # in the build folder, nor under Make in the source folder.
    project = bake_only_project(ODD.replace("#", ""), "add_subdirectory(art)")
    inputs = f'DEFINITION "../../{ODD}/game/blocks.mccpp" PACKS "../../{ODD}/autumn"'
    call = f"atlasbake_add_atlas(blocks {inputs} OUTPUT ../blocks OPTIONS --layout layers)"
    kit.write(project, {"art/CMakeLists.txt": call})
    build = cmake_build(project, generator, f"-DCMAKE_PREFIX_PATH={prefix}")
    go_through_changes(build, Path(ODD), project / "art/CMakeLists.txt")


def test_the_makefile_example_in_a_folder_with_an_odd_name(prefix):
    consumers.copy_examples(ODD)
    shutil.move(f"{ODD}/make", "make")
    in_make = ODD.replace("#", "\\#").replace("$", "$$")
    edit(
        "make/Makefile",
        "../game/blocks.mccpp -p ../autumn",
        f"'../{in_make}/game/blocks.mccpp' -p '../{in_make}/autumn'",
    )
    build = Build("make", "make", "build/blocks.atlas", env=consumers.pkg_config_path(prefix))
    go_through_changes(build, Path(ODD), "make/Makefile")


@pytest.mark.parametrize("generator", GENERATORS)
def test_a_config_and_a_lock_are_inputs(prefix, generator):
    call = "atlasbake_add_atlas(blocks CONFIG art.json OUTPUT blocks OPTIONS --lock=ids.lock --header ids.hpp)"
    bake_only_project("game", call)
    kit.write("game", {"art.json": {"packs": ["art"]}, "art/m.png": kit.noise(1)})
    build = cmake_build("game", generator, f"-DCMAKE_PREFIX_PATH={prefix}")
    build.once()
    kit.write("game", {"art/deep/a.png": kit.noise(2)})
    assert build.once().names == ["m", "deep/a"], "the bake's own write to the lock starts no second one"
    kit.write("game", {"art.json": {"packs": ["art"], "tileSize": 8}})
    assert build.once().layout["tileWidth"] == 8
    Path("game/ids.lock").unlink()
    assert build.once().names == ["deep/a", "m"]
    assert "deep_a = 1;" in Path("game/build/ids.hpp").read_text()

    kit.write("game", {"art.json": {"packs": ["art"], "images": ["png"], "maps": True}})
    build.once()
    Path("game/build/blocks.normal.mip0.png").unlink()
    build.once()

    shutil.rmtree("game/art/deep")
    shell("cmake", "--build", "game/build", "--target", "blocks")
    assert "deep/a" not in kit.Bake(build.stem).names


@pytest.mark.parametrize("key", ["image", "images"])
def test_the_images_that_a_config_asks_for_are_tracked(prefix, key):
    bake_only_project("game", "atlasbake_add_atlas(blocks CONFIG art.json OUTPUT blocks)")
    kit.write("game", {"art.json": {"packs": ["art"], key: ["png"]}, "art/a.png": kit.noise(1)})
    build = cmake_build("game", "Ninja", f"-DCMAKE_PREFIX_PATH={prefix}")
    build.once()
    Path("game/build/blocks.mip0.png").unlink()
    build.once()
    assert Path("game/build/blocks.mip0.png").exists()


@pytest.mark.parametrize("generator", GENERATORS)
def test_a_bake_of_icons_is_tracked(prefix, generator):
    bake_only_project("game", "atlasbake_add_atlas(blocks DEFINITION d.txt PACKS art OUTPUT blocks OPTIONS --icons 8)")
    kit.write("game", {"d.txt": "1: texture.all a", "art/a.png": kit.noise(1)})
    build = cmake_build("game", generator, f"-DCMAKE_PREFIX_PATH={prefix}")
    build.once()
    for ending in ("atlas", "ktx2"):
        Path(f"game/build/blocks.icons.{ending}").unlink()
        build.once()
        assert Path(f"game/build/blocks.icons.{ending}").exists()


def test_a_colon_does_not_stop_cmakes_makefiles(prefix):
    bake_only_project("game", "atlasbake_add_atlas(blocks PACKS art OUTPUT blocks)")
    kit.write("game", {"art/mod:ore.png": kit.flat(kit.RED), "art/z.png": kit.noise(1)})
    build = cmake_build("game", "Unix Makefiles", f"-DCMAKE_PREFIX_PATH={prefix}")
    build.run()
    kit.write("game", {"art/mod:ore.png": kit.flat(kit.BLUE)})
    build.run()
    assert (kit.Bake(build.stem).tile("mod:ore") == kit.BLUE).all()


@pytest.mark.parametrize(
    ("call", "complaint"),
    [
        ("blocks PACKS art", "the outputs have no name"),
        ("blocks art OUTPUT a", "belongs to no keyword"),
        ("blocks PACKS art OUTPUT a OPTIONS --watch", "--watch cannot be among the OPTIONS"),
    ],
)
def test_a_wrong_call_is_explained(prefix, call, complaint):
    bake_only_project("game", f"atlasbake_add_atlas({call})")
    assert complaint in " ".join(configure("game", "Ninja", f"-DCMAKE_PREFIX_PATH={prefix}", status=1).split())


def hand_written_build(tool):
    command = f"{kit.BAKER} bake -p art -o build/blocks --stamp stamp --depfile deps"
    files = {
        "Makefile": f"stamp:\n\t{command}\n-include deps\n",
        "build.ninja": f"rule bake\n  command = {command}\n  depfile = deps\nbuild stamp: bake\n",
    }
    return Build(kit.write(".", files), tool)


@pytest.mark.parametrize("tool", ["make", "ninja"])
def test_odd_names_are_tracked_through_the_depfile(tool):
    names = ["a b", "a#b", "$(error x)", "${x}", "a::b", "é石", "Faithful (1)/a", "[16x]/a", "a,b+c@d!", "a  b "]
    if tool == "make":
        names += ["Bob's", 'a"b', "a&b", "`false`", "a^<b>"]  # Ninja before 1.12 splits a path at these
    kit.write("art", {f"{name}.png": kit.noise(0) for name in ["plain", *names]})
    build = hand_written_build(tool)
    build.once()
    for name in names:
        kit.write("art", {f"{name}.png": kit.flat(kit.RED)})
        assert (build.once().tile(name) == kit.RED).all(), name
    for name in names:
        Path(f"art/{name}.png").unlink()
    assert build.once().names == ["plain"]


@pytest.mark.parametrize("tool", ["make", "ninja"])
@pytest.mark.parametrize("name", ["100%", "a;b", "a|b", "a=b", "a\nb: c", "a*/b", "plai[n]"])
def test_a_name_that_no_depfile_can_spell_warns_and_is_never_stale(tool, name):
    kit.write("art", {"plain.png": kit.noise(0), f"{name}.png": kit.noise(1)})
    build = hand_written_build(tool)
    assert "[untracked-dependency]" in build.run()
    kit.write("art", {f"{name}.png": kit.flat(kit.RED)})
    build.run()
    assert (kit.Bake(build.stem).tile(name) == kit.RED).all()


def test_a_target_that_no_depfile_can_spell_is_refused():
    kit.write("art", {"a.png": kit.noise(0)})
    assert kit.codes(kit.diagnose("bake", "-p", "art", "-o", "a;b/c", "--depfile", "deps", status=2)) == ["bad-usage"]
    assert not Path("deps").exists()


def test_any_name_compiles_in_the_header_and_a_misspelt_one_does_not():
    textures = [
        "stone",
        "Stone",
        "a b",
        "a-b",
        "a_b",
        "a_b_2",
        "a*/b",
        "a\nb",
        'a"b',
        "a::b",
        "100%",
        "??/x",
        "石",
        "é",
    ]
    textures += ["class", "NULL", "errno", "linux", "std", "texture", "9", "_", "__LINE__", "atlasbake_missing"]
    textures += ["st_mtime", "h_addr", "defined", "EOF", "s6_addr"]
    blocks = ["*/ int x; /*", "a::b", "100%", "Stone", "Stone", "#define", "int", "ends in ??/"]
    kit.write("art", {f"{name}.png": kit.noise(seed) for seed, name in enumerate(textures)})
    kit.write(".", {"defs": "".join(f'{i + 1}: name "{name}", texture.all stone\n' for i, name in enumerate(blocks))})
    kit.run("bake", "defs", "-p", "art", "--include", "**", "-o", "2 é", "--header", "ids.hpp", "--embed", "data.cpp")
    manifest = json.loads(Path("2 é.json").read_text())
    assert {texture["name"] for texture in manifest["textures"][1:]} == set(textures)

    ids = [line.split(" = ")[1].split(";")[0] for line in Path("ids.hpp").read_text().splitlines() if " = " in line]
    assert list(map(int, ids)) == [*range(len(textures) + 1), *range(1, len(blocks) + 1)]

    id_of = {texture["name"]: index for index, texture in enumerate(manifest["textures"])}
    program = f"""
        #include <cerrno>
        #include <cstdio>
        #include <netdb.h>
        #include <sys/stat.h>
        #include "ids.hpp"
        #include "data.cpp"
        using namespace n2_u00e9_atlas;
        static_assert(texture::stone == {id_of["stone"]} && texture::a_b == {id_of["a_b"]} && block::int_ == 7);
        static_assert(texture::st_mtime_ == {id_of["st_mtime"]} && texture::h_addr_ == {id_of["h_addr"]});
        long still_a_macro(struct stat file) {{ return file.st_mtime; }}
        """
    check = [*consumers.compiler(), "-std=gnu++17", "-trigraphs", "-fsyntax-only", "-Wall", "-Wextra", "-Werror"]
    check += [f"-I{kit.ROOT}/src/runtime/include", "main.cpp"]
    kit.write(".", {"main.cpp": program})
    shell(*check)
    kit.write(".", {"main.cpp": program + "auto id = texture::stome;"})
    assert "stome" in shell(*check, status=1)
