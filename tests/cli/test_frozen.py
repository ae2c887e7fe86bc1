"""Files of released formats must open for ever. If this fails, mend the program, and leave tests/frozen as it is."""

import json
import shutil
from pathlib import Path

import kit
import numpy as np
import pytest
from PIL import Image

V1 = kit.ROOT / "tests/frozen/v1"
BOTH = pytest.mark.parametrize("form", ["atlas", "json"])
FILES = ["brick.png", "brick_n.png", "brick_s.png", "fern.png", "glow.png"]


def picture(path):
    return np.asarray(Image.open(path).convert("RGBA")).astype(int)


def inspect(manifest, *name):
    return json.loads(kit.run("inspect", V1 / manifest, *name, "--json").stdout)


def assert_drawn_alike(found, expected, tolerance=0):
    assert found.shape == expected.shape
    assert np.abs(found - expected)[..., 3].max() <= tolerance
    assert np.abs(found - expected)[expected[..., 3] > 0].max() <= tolerance


@BOTH
def test_facts(form):
    summary = inspect(f"layers.{form}")
    assert (
        summary["layout"].items()
        >= {"kind": "layers", "tileWidth": 8, "tiles": 7, "levels": 4, "origin": "bottom-left"}.items()
    )
    assert [(image["map"], image["files"]) for image in summary["images"]] == [
        ("color", ["layers.ktx2"]),
        ("normal", ["layers.normal.ktx2"]),
        ("specular", ["layers.specular.ktx2"]),
    ]
    assert [(pack["name"], pack["textures"]) for pack in summary["packs"]] == [("pack", 3)]
    assert summary["counts"]["vacant"] == 1
    assert [(found["code"], found["file"], found["line"]) for found in inspect(f"grid.{form}")["problems"]] == [
        ("see-through-cube", "blocks.txt", 2)
    ]

    glow = inspect(f"layers.{form}", "lämp")["texture"]
    assert (glow["id"], glow["tile"], glow["alpha"], glow["source"]["path"]) == (4, 3, "translucent", "glow.png")
    assert {"kind": "alias", "text": "glow"} in glow["details"]
    assert glow["animation"]["interpolate"]
    assert [(step["tile"], step["ticks"]) for step in glow["animation"]["steps"]] == [(3, 2), (4, 4), (6, 2)]
    fern = inspect(f"grid.{form}", "fern")["texture"]
    assert (fern["id"], fern["alpha"], fern["alphaCutoff"]) == (1, "cutout", 0.25)

    block = inspect(f"layers.{form}", "300")["block"]
    assert (block["name"], block["model"], block["all"]) == ("Lamp", "slab", "brick")
    assert block["faces"] == dict.fromkeys(["east", "west", "bottom", "south", "north"], "brick") | {"top": "lämp"}
    assert block["properties"] == [{"key": "light", "value": "12"}]
    assert inspect(f"layers.{form}", "hedge")["block"]["id"] == 2


@BOTH
@pytest.mark.parametrize(("stem", "tolerance"), [("layers", 0), ("grid", 0), ("png", 0), ("bc7", 8)])
def test_pixels(stem, tolerance, form):
    kit.run("extract", V1 / f"{stem}.{form}", "-o", "x")
    Path("x/lämp.png").rename("x/glow.png")
    for file in FILES:
        assert_drawn_alike(picture(f"x/{file}"), picture(V1 / "pack" / file), tolerance)


def test_a_later_level():
    kit.run("extract", V1 / "layers.atlas", "brick", "--level", 1, "-o", "x")
    assert_drawn_alike(picture("x/brick.png"), picture(V1 / "pack/brick.png")[::2, ::2])


def test_config_lock_and_baseline_keep_their_meaning():
    shutil.copytree(V1, ".", dirs_exist_ok=True)
    assert kit.diagnose("check", "--strict", "--baseline", "baseline.json") == []
    assert kit.codes(kit.diagnose("check", "--strict", status=1)) == ["see-through-cube"]

    baked, frozen = kit.bake("--filter", "nearest-mipmap-nearest"), kit.Bake(V1 / "layers")
    assert Path("ids.lock").read_bytes() == (V1 / "ids.lock").read_bytes()
    assert baked.names == frozen.names == ["fern", "atlasbake:unused/2", "brick", "lämp"]
    assert baked.steps("lämp") == frozen.steps("lämp")
    for kind in ("", ".normal", ".specular"):
        for level in range(4):
            assert np.array_equal(baked.pages(level, kind), frozen.pages(level, kind))
    assert np.array_equal(picture("out/a.animation.png"), picture(V1 / "layers.animation.png"))
    assert picture("out/a.animation.png")[3, 0].tolist() == [128 + 4, 2, 4, 0]


@BOTH
def test_the_filter_and_a_rules_settings(form):
    assert inspect(f"layers.{form}")["layout"]["filter"] == "nearest-mipmap-nearest"
    kit.run("extract", V1.parent / f"v1-filter/a.{form}", "-o", "x")
    config = json.loads(Path("x/atlasbake.json").read_text())
    assert config["filter"] == "linear-mipmap-linear"
    assert config["rules"] == [{"match": ["fern"], "fill": False, "edge": "wrap", "binaryCutouts": True}]
    baked, released = kit.bake("--config", "x/atlasbake.json"), kit.Bake(V1.parent / "v1-filter/a")
    for level in range(released.layout["levels"]):
        found, expected = baked.pages(level), released.pages(level)
        # A later method may choose other alphas for a cutout's smallest levels, and must keep all else.
        assert np.array_equal(found[..., :3], expected[..., :3])
        for name, texture in released.textures.items():
            if texture["alpha"] != "cutout" or expected.shape[1] >= 4:
                assert np.array_equal(baked.tile(name, level), released.tile(name, level)), (name, level)


def test_one_content_id_means_one_set_of_mips():
    """Changing the mips fails this until image::distance_method rises, and a rise until its bake is frozen too."""
    kit.run("extract", V1.parent / "v1-filter/a.atlas", "-o", "x")
    baked = kit.bake("--config", "x/atlasbake.json")
    frozen = [kit.Bake(folder / "a") for folder in V1.parent.glob("v1-filter*")]
    by_id = {bake.manifest["contentId"]: bake for bake in frozen}
    assert baked.manifest["contentId"] in by_id, f"copy {Path('out').resolve()} to a new tests/frozen/v1-filter-N"
    for level in range(baked.layout["levels"]):
        assert np.array_equal(baked.pages(level), by_id[baked.manifest["contentId"]].pages(level)), level


@BOTH
@pytest.mark.parametrize("folder", ["v1-states", "v2"])
def test_states_variants_and_slots(folder, form):
    manifest = f"../{folder}/a.{form}"
    (low,), (high,) = (inspect(manifest, f"m:slab[{half}]")["state"]["quads"] for half in ("half=low", "half=high"))
    assert low["positions"] == [[0, 0, 1], [0, 0, 0], [1, 0, 0], [1, 0, 1]]
    assert (low["texture"], low["cull"], low["tint"], low["light"], high["cull"]) == ("m:brick", "down", 0, 4, "up")
    assert inspect(manifest, "m:slab[lit=false]")["state"]["quads"] == []
    assert inspect(manifest, "40")["block"]["key"] == "m:slab"
    assert inspect(manifest, "Wall")["block"]["slots"] == [{"name": "glow", "texture": "m:odd"}]
    assert inspect(manifest, "m:brick")["texture"]["variants"][1] == {"texture": "turned", "weight": 3}


@BOTH
def test_packed_pixels(form):
    kit.run("extract", V1.parent / f"v2/a.{form}", "turned", "m:odd", "-o", "x")
    turned, odd = sorted(Path("x").rglob("*.png"), key=lambda path: "odd" in path.name)
    assert_drawn_alike(picture(turned), np.rot90(picture(V1 / "pack/brick.png")))
    assert_drawn_alike(picture(odd), kit.flat((10, 200, 30, 255), 5, 11))


def test_the_newer_keys_the_locked_blocks_and_the_lookup_table_keep_their_meaning():
    frozen = V1.parent / "v1-states"
    shutil.copytree(frozen, ".", dirs_exist_ok=True)
    # The frozen bake has the layers that were then the default. Its blocks list no defaults, so their conditions are
    # compared by what they draw.
    baked = kit.bake("--layout", "layers", "--tile-size", kit.Bake(frozen / "a").layout["tileWidth"])
    for block, released in zip(baked.manifest["blocks"], kit.Bake(frozen / "a").manifest["blocks"], strict=True):
        assert all(block[key] == released[key] for key in released.keys() - {"values", "parts"})
        for state in (f"{block['id']}[half={half},lit={lit}]" for half in ("low", "high") for lit in ("true", "false")):
            now, then = (inspect(path, state)["state"] for path in (Path("out/a.atlas").resolve(), frozen / "a.atlas"))
            for quad in now["quads"] + then["quads"]:
                quad.pop("tintKind", None)
            assert now == then
    assert Path("ids.lock").read_bytes() == (frozen / "ids.lock").read_bytes()
    assert Path("out/a.lookup").read_bytes() == (frozen / "a.lookup").read_bytes()


@BOTH
def test_kinds_tints_fluids_and_items(form):
    manifest = f"../v1-world/a.{form}"
    names = ["m:slab", "water[level=3]", "air", "m:machine", "m:slab[type=tpo]"]
    states = [inspect(manifest, name)["state"] for name in names]
    assert [state["kind"] for state in states] == ["model", "fluid", "empty", "code", "unknown"]
    assert states[0]["covers"] == ["down"] and "no elements" in states[3]["whyCode"]
    assert states[1]["fluidHeight"] == pytest.approx(5 / 9) and any(quad["twoSided"] for quad in states[1]["quads"])
    assert inspect(manifest, "kelp")["state"]["waterlogged"] and not states[0]["waterlogged"]
    grass = inspect(manifest, "minecraft:grass_block[]")["state"]["quads"][0]
    assert (grass["tintKind"], grass["color"]) == ("grass", [10, 200, 20, 255])
    wand = inspect(manifest, "--item", "m:wand")["item"]
    assert wand["display"]["ground"] == {"rotation": [0, 0, 0], "translation": [0, 3, 0], "scale": [0.5] * 3}
    assert {quad["texture"] for quad in wand["quads"]} == {"m:item/wand"}
    assert inspect(manifest, "--item", "stone")["item"]["key"] == "minecraft:stone"
    assert "m:wand" in kit.run("inspect", V1 / manifest, "--item", "m:wnad", status=2).stderr


def test_the_summary_counts_items_and_blocks_without_a_shape():
    done = kit.run("bake", "-p", V1.parent / "v1-world/pack", "--items", "-o", "a")
    assert "for 10 blocks and 2 items" in done.stdout + done.stderr
    assert "1 block without a shape, because its model has no elements" in done.stdout + done.stderr
