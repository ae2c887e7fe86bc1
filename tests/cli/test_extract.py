import json
import os
import re
import resource
from pathlib import Path

import kit
import numpy as np
import pytest
import random_packs
from PIL import Image


def picture(path):
    return np.asarray(Image.open(path))


def bake_back(folder="x"):
    return kit.Bake(f"{folder}/out/blocks", kit.diagnose("bake", "--strict", cwd=folder))


def named(baked):
    return sorted(name for name in baked.names if not name.startswith("atlasbake:"))


def shown(baked, name):
    """Everything about a texture that reaches the screen."""
    texture = baked.textures[name]
    steps = baked.steps(name) if "animation" in texture else [(texture["tile"], 0)]
    kinds = ["", ".normal", ".specular"] if baked.manifest["images"][-1]["map"] != "color" else [""]
    levels = range(baked.layout["levels"])
    cells = [
        baked.tile(tile, level, kind, gutter=True).tobytes() for tile, _ in steps for level in levels for kind in kinds
    ]
    timing = [ticks for _, ticks in steps], texture.get("animation", {}).get("interpolate")
    return texture["alpha"], texture.get("alphaCutoff", baked.layout["alphaCutoff"]), timing, cells


def assert_round_trip(first):
    kit.run("extract", first.stem, "-o", "x")
    second = bake_back()
    assert named(second) == named(first)
    for name in named(first):
        assert shown(second, name) == shown(first, name), name


def bake_with_names(names):
    """A manifest can hold any name, whatever a pack can."""
    kit.write("pack", {f"{index:03}.png": kit.noise(index) for index in range(len(names))})
    manifest = kit.bake("-p", "pack").manifest
    for texture, name in zip(manifest["textures"][1:], names, strict=True):
        texture["name"] = name
    kit.write("out", {"a.json": manifest})
    os.remove("out/a.atlas")


@pytest.mark.parametrize("seed", range(100, 130))
def test_a_random_pack_bakes_back_to_the_same_pixels(seed):
    random_packs.make(seed)
    assert_round_trip(kit.bake())


def test_a_real_pack_bakes_back_to_the_same_bake(shared):
    kit.bake("-p", shared / "data/pixel16")
    kit.run("extract", "out/a.atlas", "-o", "x")
    bake_back()
    kit.run("diff", "out/a.atlas", "x/out/blocks.atlas")
    assert Path("out/a.ktx2").read_bytes() == Path("x/out/blocks.ktx2").read_bytes()


def test_a_plain_pack_comes_out_as_a_modder_would_write_it():
    strip = kit.noise(2, 16, 48)
    kit.write("pack", {"item/a.png": kit.noise(1), "item/a_n.png": kit.noise(3), "b.png": strip})
    kit.bake("-p", "pack", "--maps")
    assert kit.run("extract", "out/a", "-o", "x").stdout == "Extracted 2 textures to x (5 files)\n"
    assert sorted(kit.snapshot("x")) == ["atlasbake.json", "b.png", "b.png.mcmeta", "item/a.png", "item/a_n.png"]
    assert np.array_equal(picture("x/b.png"), strip)
    assert json.loads(Path("x/b.png.mcmeta").read_text()) == {"animation": {"frametime": 2}}
    assert "rules" not in json.loads(Path("x/atlasbake.json").read_text())


def test_a_tall_still_stays_still_without_the_config():
    kit.write("pack", {"door.png": kit.noise(1, 8, 32)})
    kit.bake("-p", "pack", "--tile-size", "8x32")
    kit.run("extract", "out/a", "-o", "x")
    assert "animation" not in kit.bake("-p", "x", stem="out/b").textures["door"]


def test_a_strip_too_tall_for_one_column_is_folded():
    strip = np.vstack([kit.noise(seed, 1, 32) for seed in range(40)])
    kit.write("pack", {"a.png": strip, "a.png.mcmeta": {"animation": {"width": 1, "height": 32}}})
    assert_round_trip(kit.bake("-p", "pack", "--tile-size", "1x2048", "--levels", 1))
    assert Image.open("x/a.png").size == (2, 20 * 2048)


@pytest.mark.parametrize("options", [(), ("--layout", "grid"), ("--zstd", 3), ("--image", "png")])
def test_named_textures_come_out_at_a_level(options):
    kit.write("pack", {"a.png": kit.noise(1), "b.png": kit.noise(2)})
    expected = kit.bake("-p", "pack", stem="out/plain").tile("b", 1)
    kit.bake("-p", "pack", *options)
    kit.run("extract", "out/a.json", "b", "b.png", "--level", 1, "-o", "x")
    assert list(kit.snapshot("x")) == ["b.png"]
    assert np.array_equal(picture("x/b.png"), expected)


def test_a_whole_level_is_a_pack_of_that_size():
    kit.write("pack", {"a.png": kit.noise(1, 32)})
    first = kit.bake("-p", "pack", "--layout", "grid")
    kit.run("extract", "out/a", "--level", 1, "-o", "x")
    assert np.array_equal(bake_back().tile("a", gutter=True), first.tile("a", 1, gutter=True))


@pytest.mark.parametrize("encoding", ["bc7", "bc3"])
def test_compressed_tiles_come_out_as_an_independent_decoder_sees_them(encoding):
    kit.write("pack", {"a.png": kit.noise(1, opaque=False)})
    kit.bake("-p", "pack", "--encoding", encoding, "--origin", "top-left")
    data = Path("out/a.ktx2").read_bytes()
    blocks = data[int.from_bytes(data[80:88], "little") :][256:512]
    expected = Image.frombytes("RGBA", (16, 16), blocks, "bcn", (int(encoding[2]), encoding.upper()))
    kit.run("extract", "out/a", "a", "-o", "x")
    assert np.abs(picture("x/a.png").astype(int) - np.asarray(expected)).max() <= (encoding == "bc3")


def test_any_name_gets_a_portable_file_inside_the_folder_and_comes_back():
    names = ["../up", "a/../../up", str(Path.cwd() / "absolute"), "C:drive", "line\nbreak", "\x1b[31m", "a\u202eb", ""]
    names += [".hidden", "a//b", "a/", "dot./x", "NUL", "sub/aux.old", "com1", "Twin", "twin", "twin~2", "A/x", "a/y"]
    names += ["ore", "ore_n", "ORE_S", "ore.png/x", "atlasbake.json/x", "assets/ns/textures/x", "__MACOSX/x"]
    names += ["n:s", "n%3as", "n:s.png", "q?\u0301", "long" * 100, "long" * 101]
    bake_with_names(names)
    before = kit.snapshot(".")
    printed = kit.run("extract", "out/a.json", "-o", "deep/x").stdout
    assert "\x1b" not in printed and "line%0abreak.png for 'line\\nbreak'" in printed

    files = list(kit.snapshot("deep/x"))
    assert kit.snapshot(".").keys() == before.keys() | {f"deep/x/{file}" for file in files}
    assert len({file.casefold() for file in files}) == len(names) + 1
    for part in {part for file in files for part in file.split("/")}:
        assert not re.search(r'[\x00-\x1f\\:*?"<>|]|^\.|[. ]$|^(nul|aux|com1)(\.|$)', part, re.I), part
    again = bake_back("deep/x")
    assert sorted(again.names) == sorted(names)
    for index, name in enumerate(names):
        assert np.array_equal(again.tile(name), kit.noise(index)), name


def test_a_name_that_no_alias_can_spell_is_reported():
    bake_with_names(["..\\up"])
    assert "no alias can restore" in kit.run("extract", "out/a.json", "-o", "x").stdout
    assert bake_back().names == ["%2e.%5cup"]


def test_only_force_replaces_a_file_that_differs():
    kit.write("pack", {"a.png": kit.noise(1), "b.png": kit.noise(2)})
    kit.bake("-p", "pack")
    kit.run("extract", "out/a", "-o", "x")
    whole = kit.snapshot("x")
    kit.run("extract", "out/a", "-o", "x")

    os.remove("x/a.png")
    edited = kit.snapshot(kit.write("x", {"b.png": kit.flat(kit.RED)}))
    assert re.search(
        r"x/b\.png: error: .*--force \[would-overwrite\]", kit.run("extract", "out/a", "-o", "x", status=2).stderr
    )
    assert kit.snapshot("x") == edited
    kit.run("extract", "out/a", "-o", "x", "--force")
    assert kit.snapshot("x") == whole


def test_not_even_force_follows_a_link_out_or_replaces_the_bake():
    kit.write("pack", {"sub/b.png": kit.noise(1), "a.mip0.png": kit.noise(2)})
    kit.bake("-p", "pack", "--image", "png")
    os.mkdir("x")
    os.symlink("../pack/sub", "x/sub")
    before = kit.snapshot(".")
    assert "leads out" in kit.run("extract", "out/a", "-o", "x", "--force", status=2).stderr
    assert "would-overwrite" in kit.run("extract", "out/a", "-o", "out", "--force", status=2).stderr
    assert kit.snapshot(".") == before


def test_many_textures_need_few_open_files():
    kit.write("pack", {f"{index}.png": kit.noise(index, 2) for index in range(300)})
    kit.bake("-p", "pack")
    kit.run("extract", "out/a", "-o", "x", preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (128, 128)))
    assert len(os.listdir("x")) == 301


def test_mistakes_are_explained_and_write_nothing():
    kit.write("pack", {"stone.png": kit.noise(1)})
    kit.bake("-p", "pack")
    assert "-o" in kit.run("extract", "out/a", status=2).stderr
    assert "did you mean 'stone'?" in kit.run("extract", "out/a", "stone", "stoen", "-o", "x", status=2).stderr
    assert "from 0 to 4" in kit.run("extract", "out/a", "--level", 5, "-o", "x", status=2).stderr
    assert "whole number" in kit.run("extract", "out/a", "--level", "top", "-o", "x", status=2).stderr
    os.remove("out/a.ktx2")
    assert "a.ktx2" in kit.run("extract", "out/a", "-o", "x", status=1).stderr
    assert not os.path.exists("x")


@pytest.mark.parametrize("lacking", [{"details"}, {"fill", "coverage", "edge"}], ids=["facts alone", "release 1.0"])
def test_rules_come_back_from_their_facts_or_an_old_manifests_wording(lacking):
    rule = {"fill": False, "coverage": False, "edge": "wrap"}
    kit.write(".", {"pack/a.png": kit.noise(1, opaque=False), "atlasbake.json": {"rules": rule | {"match": "a"}}})
    manifest = kit.bake("-p", "pack").manifest
    manifest["textures"][1] = {key: value for key, value in manifest["textures"][1].items() if key not in lacking}
    kit.write("out", {"a.json": manifest})
    kit.run("extract", "out/a.json", "-o", "x")
    assert json.loads(Path("x/atlasbake.json").read_text())["rules"] == [rule | {"match": ["a"]}]
