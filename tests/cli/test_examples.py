"""What examples/ ships: the game and its packs, the aliases for Java packs, and the two GLFW programs."""

import os
import re
import shutil
import subprocess
from pathlib import Path, PurePosixPath

import kit
import numpy as np
import pytest
from PIL import Image

EXAMPLES = kit.ROOT / "examples"
GAME = EXAMPLES / "game/blocks.mccpp"
CONFIG = ["--config", EXAMPLES / "game/atlasbake.json"]
AUTUMN = EXAMPLES / "autumn"
JAVA = ["--config", EXAMPLES / "classic-to-java.json"]


def stems(folder):
    return {path.stem.replace("grass_edge", "dirt^grass_edge") for path in folder.glob("*.png")}


def packs_of(texture):
    return [texture["source"]["pack"], *(fact["pack"] for fact in texture.get("details", []) if fact["kind"] == "part")]


def from_top_pack(bake):
    top = len(bake.manifest["packs"]) - 1
    return {name for name in bake.names if top in packs_of(bake.textures[name])}


def mean_color(tile):
    return tile[tile[..., 3] > 0][:, :3].mean(axis=0)


def test_the_game_bakes_clean_and_shows_every_feature():
    bake = kit.bake(GAME, "--strict")
    assert bake.diagnostics == []
    assert set(bake.names) == stems(GAME.parent / "assets/textures") and len(bake.names) >= 24
    assert (bake.layout["tileWidth"], bake.layout["tileHeight"]) == (16, 16)
    classes = {"stone": "opaque", "leaves": "cutout", "glass": "cutout", "water": "translucent"}
    assert {name: bake.textures[name]["alpha"] for name in classes} == classes
    assert bake.textures["crate_top"]["tile"] == bake.textures["planks"]["tile"]
    assert len({bake.textures[name]["tile"] for name in bake.names}) == len(bake.names) - 1
    assert len({tile for tile, _ in bake.steps("water")}) == 8


def test_autumn_overrides_part_of_the_game_and_keeps_its_ids():
    summer = kit.bake(GAME, stem="summer")
    autumn = kit.bake(GAME, "-p", AUTUMN, "--strict", stem="autumn")
    assert autumn.diagnostics == [] and autumn.names == summer.names
    changed = {name for name in summer.names if not np.array_equal(summer.tile(name), autumn.tile(name))}
    assert changed == from_top_pack(autumn) == stems(AUTUMN)
    assert "leaves" in changed and "stone" not in changed


def test_classic_to_java_dresses_the_classic_game(shared):
    bake = kit.bake(shared / "data/classic/data/blocks.mccpp", "-p", shared / "data/pixel16", *JAVA, "--strict")
    assert len(bake.names) == 89 and len(from_top_pack(bake)) >= 80
    assert PurePosixPath(bake.textures["grass"]["source"]["path"]).name == "grass_block_top.png"
    assert bake.textures["grass"]["alpha"] == "opaque"
    for name, channel in {"redstone_wire": 0, "grass": 1, "leaves": 1, "water": 2}.items():
        color = mean_color(bake.tile(name))
        assert color[channel] > 1.3 * np.delete(color, channel).max(), name


def test_classic_to_java_leaves_the_classic_textures_untinted(shared):
    definition = shared / "data/classic/data/blocks.mccpp"
    plain, aliased = kit.bake(definition, stem="plain"), kit.bake(definition, *JAVA, stem="aliased")
    assert [name for name in plain.names if not np.array_equal(plain.tile(name), aliased.tile(name))] == []


def launch(name, *arguments, status=0):
    program = kit.BUILD / "examples" / name
    if not program.is_file() or not shutil.which("Xvfb"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("this needs Xvfb and a build that found GLFW")
    # Mesa's GLX driver leaks on unloading.
    environment = os.environ | {"ASAN_OPTIONS": os.environ.get("ASAN_OPTIONS", "") + ":detect_leaks=0"}
    # Xvfb picks its own display, because two xvfb-run at once can take the same one.
    with subprocess.Popen(["Xvfb", "-displayfd", "1", "-noreset"], stdout=subprocess.PIPE, text=True) as server:
        try:
            environment["DISPLAY"] = ":" + server.stdout.readline().strip()
            command = [program, *arguments]
            done = subprocess.run(command, capture_output=True, text=True, check=False, timeout=120, env=environment)
        finally:
            server.terminate()
    output = done.stdout + done.stderr
    assert done.returncode == status and "Sanitizer" not in output and "runtime error" not in output, output
    return output


def screenshot(*arguments):
    launch("viewer", *arguments, "--screenshot", "shot.png")
    return np.asarray(Image.open("shot.png")).astype(int)


def reddish(picture):
    return picture[..., 0] > 2 * picture[..., 1:].max(axis=-1)


def magenta(picture):
    return np.minimum(picture[..., 0], picture[..., 2]) > 2 * picture[..., 1] + 40


@pytest.mark.parametrize("layout", ["layers", "packed"])
def test_minimal_loads_a_bake(layout):
    bake = kit.bake(GAME, "--layout", layout, stem="out/blocks")
    printed = re.search(r"GL holds (\d+) layers; stone is in layer (\d+), from (.*)", launch("minimal"))
    layers, layer, *corners = map(float, re.findall(r"[\d.]+", printed[0]))
    assert (layers, layer) == (bake.layout["pages"], bake.textures["stone"]["page"])
    assert corners == pytest.approx(bake.textures["stone"]["uv"], abs=1e-5)


@pytest.mark.parametrize("program", ["minimal", "viewer"])
def test_a_missing_bake_is_named(program):
    assert "absent.atlas" in launch(program, "absent.atlas", status=1)


def test_the_viewer_draws_one_scene_from_any_pack_or_layout():
    summer = screenshot()
    red, green, blue = np.moveaxis(summer, -1, 0)
    assert (green > 1.2 * np.maximum(red, blue)).mean() > 0.15, "grass and trees"
    assert ((blue > 1.4 * red) & (blue < 200)).mean() > 0.02, "the lake"
    assert not magenta(summer).any(), "a placeholder shows"

    assert reddish(screenshot(kit.BUILD / "examples/autumn.atlas")).sum() > 1.5 * reddish(summer).sum()

    for layout in [("grid", "--origin", "top-left", "--levels", "5"), ("packed", "--gutter", "0")]:
        kit.bake(*CONFIG, "--icons", 48, "--layout", *layout)
        assert (np.abs(screenshot("out/a.atlas") - summer).max(axis=-1) > 8).mean() < 0.01


@pytest.mark.parametrize("origin", ["bottom-left", "top-left"])
def test_the_viewers_hotbar_shows_the_icons_upright(origin):
    kit.write(".", {"p/a.png": kit.noise(1), "b.txt": '1 rock "Rock" cube a'})
    kit.bake("b.txt", "-p", "p", "--icons", 32, "--origin", origin)
    icon = kit.Bake("out/a.icons").tile("rock")
    shown = screenshot("out/a.atlas", "--all")[-50:-18, 624:656, :3]
    assert (shown == icon[..., :3])[icon[..., 3] == 255].all()


def test_the_viewer_shows_every_block_of_any_bake():
    lines = ['1 a "A" cube red', '2 b "B" cube blue']
    kit.write(
        ".", {"p/red.png": kit.flat(kit.RED), "p/blue.png": kit.flat((255, 0, 255, 255)), "b.txt": "\n".join(lines)}
    )
    kit.bake("b.txt", "-p", "p")
    picture = screenshot("out/a.atlas", "--all")
    assert reddish(picture).sum() > 1000 and magenta(picture).sum() > 1000


def test_the_viewer_draws_a_file_of_states():
    manifest = kit.ROOT / "tests/frozen/v1-world/a.atlas"
    kit.write(
        ".", {"w.txt": "# a shore\n-1 70 0 minecraft:grass_block\n0 70 0 water[level=2]\n1 70 0 m:slab[type=tpo]"}
    )
    assert "no state m:slab[type=tpo]" in launch("viewer", manifest, "--world", "w.txt", "--screenshot", "shot.png")
    red, green, blue = np.moveaxis(np.asarray(Image.open("shot.png")).astype(int), -1, 0)
    assert (green > 4 * np.maximum(red, blue)).sum() > 1000, "the colour map's green on a grey texture"
    assert ((blue > 1.4 * red) & (blue < 200)).sum() > 1000, "water"
    kit.write(".", {"w.txt": "0 0 0 stone\n1 2 stone"})
    assert "w.txt:2: write three" in launch("viewer", manifest, "--world", "w.txt", status=1)


def test_far_glass_outlasts_that_of_generate_mipmap():
    glass = np.array(Image.open(GAME.parent / "assets/textures/glass.png"))
    glass[..., :3] = (255, 0, 255)
    kit.bake(*CONFIG, "-p", EXAMPLES / "game/cottage", "-p", kit.write("marked", {"glass.png": glass}))
    baked = magenta(screenshot("out/a.atlas", "--far")).sum()
    generated = magenta(screenshot("out/a.atlas", "--far", "--generate-mipmap")).sum()
    assert baked > 2 * generated


def test_the_viewer_reports_a_screenshot_it_cannot_write():
    assert "cannot write absent/shot.png" in launch("viewer", "--screenshot", "absent/shot.png", status=1)
    assert not Path("absent").exists()
