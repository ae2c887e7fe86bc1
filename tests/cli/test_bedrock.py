"""Bedrock's packs and add-ons."""

import collections
import json
import re
import shutil
from pathlib import Path

import numpy as np
import pytest
from kit import BLUE, GREEN, RED, ROOT, bake, flat, noise, run, write
from mods import bedrock_addon, bedrock_manifest, behaviour, flipbooks, keys, texture_set
from PIL import Image

STRIP = np.vstack([flat(RED), flat(GREEN), flat(BLUE)])


def pack(folder, *tables, **images):
    files = {f"textures/blocks/{name}.png": pixels for name, pixels in images.items()}
    for table in (bedrock_manifest(), *tables):
        files |= table
    return "-p", write(folder, files)


def at(name, **more):
    return {"path": f"textures/blocks/{name}", **more}


def flipbook(path, key, **more):
    return {"flipbook_texture": f"textures/blocks/{path}", "atlas_tile": key, **more}


def color(baked, which, kind=""):
    (only,) = np.unique(baked.tile(which, kind=kind).reshape(-1, 4), axis=0)
    return tuple(only)


def played(baked, name):
    return [(color(baked, tile), ticks) for tile, ticks in baked.steps(name)]


def test_every_form_of_a_key():
    table = keys(
        wool=[at("red"), "textures/blocks/blue"],
        tinted=at("grey", tint_color="#ff8000"),
        masked=at("mask", overlay_color="#ff0000"),
        mixed={"variations": [at("red", weight=3), at("blue")]},
        quarter={"textures": at("big"), "quad": 1},
        stacked={"textures": [at("red"), at("dot")], "additive": True},
        tall=at("strip"),
    )
    mask, dot = flat((200, 200, 200, 0)), flat((0, 0, 0, 0))
    mask[0], dot[0, 0] = (200, 200, 200, 255), BLUE
    images = {"red": flat(RED), "blue": flat(BLUE), "grey": flat((100, 100, 100, 77)), "mask": mask, "dot": dot}
    baked = bake(*pack("p", table, **images, big=noise(1, 32), strip=STRIP, **{"sub/idle": noise(2)}), "--strict")
    assert baked.names[-1] == "mixed@1" and "sub/idle" in baked.names and "red" not in baked.names
    assert [color(baked, name) for name in ("wool", "wool/1", "tinted", "tall")] == [RED, BLUE, (100, 50, 0, 77), RED]
    assert baked.tile("masked")[:2, 0].tolist() == [[200, 0, 0, 255], [200, 200, 200, 255]]
    assert [(baked.ids[v["texture"]], v["weight"]) for v in baked.textures["mixed"]["variants"]] == [
        ("mixed", 3),
        ("mixed@1", 1),
    ]
    assert (baked.tile("quarter") == noise(1, 32)[:16, :16]).all()
    assert list(map(tuple, baked.tile("stacked")[0, :2])) == [BLUE, RED]
    assert "animation" not in baked.textures["tall"]


def test_tga_wins_in_a_pack_but_a_higher_pack_wins_first():
    game = pack(
        "game",
        keys(stone=at("rock"), dirt=at("soil")),
        {"textures/blocks/rock.tga": flat(RED)},
        rock=flat(GREEN),
        soil=flat(GREEN),
    )
    assert color(bake(*game), "stone") == RED
    paint = pack("paint", rock=flat(BLUE))
    assert color(bake(*game, *paint), "stone") == BLUE and bake(*paint).names == ["rock"]
    assert bake(*paint, "--fallback", "game").names == ["stone"]

    merged = bake(*game, *pack("keys", keys(dirt=at("rock"))), "-p", write("plain", {"stone.png": flat(BLUE)}))
    assert (color(merged, "dirt"), color(merged, "stone")) == (RED, BLUE)


def test_flipbooks():
    table = keys(plain=at("still"), listed=[at("still"), at("still")], flow={"textures": at("wide"), "quad": 1})
    books = flipbooks(
        flipbook("strip", "plain"),
        flipbook("strip", "listed", atlas_index=1, frames=[2, 0, 2], ticks_per_frame=5, blend_frames=False),
        flipbook("wide", "flow", replicate=2),
        flipbook("alone", "only_the_games", frames=2),
    )
    ignored = {"textures/blocks/strip.png.mcmeta": {"animation": {"frametime": 9}}}
    baked = bake(*pack("p", table, books, ignored, still=noise(1), strip=STRIP, alone=STRIP, wide=noise(2, 32, 64)))
    assert played(baked, "plain") == [(RED, 1), (GREEN, 1), (BLUE, 1)]
    assert played(baked, "listed/1") == [(BLUE, 5), (RED, 5), (BLUE, 5)] and "animation" not in baked.textures["listed"]
    assert [baked.textures[name]["animation"]["interpolate"] for name in ("plain", "listed/1")] == [True, False]
    assert (baked.tile(baked.steps("flow")[1][0]) == noise(2, 32, 64)[32:48, :16]).all()
    assert played(baked, "alone") == [(RED, 1), (GREEN, 1)]
    (note,) = baked.diagnostics
    assert (note["code"], note["severity"]) == ("needs-game", "note") and "--fallback" in note["message"]


def test_subpacks():
    tiers = [
        {"folder_name": name, "name": name.title(), "memory_tier": tier}
        for name, tier in [("a", 2), ("b", 2), ("c", 0)]
    ]
    images = {
        f"subpacks/{name}/textures/blocks/x.png": flat(c) for name, c in zip("abc", (RED, GREEN, BLUE), strict=True)
    }
    flags = pack("p", bedrock_manifest(subpacks=tiers), images, x=noise(1), y=noise(2))
    assert (color(bake(*flags), "x"), color(bake(*flags, "--subpack", "c"), "x")) == (GREEN, BLUE)
    wrong = bake(*flags, "--subpack", "d")
    assert wrong.names == ["x", "y"] and wrong.codes == ["idle-setting"]


def test_texture_sets_become_maps():
    sets = {
        "a": texture_set(color="a", normal="bumps", metalness_emissive_roughness="mer"),
        "b": texture_set(color="b", heightmap="height", metalness_emissive_roughness_subsurface=[10, 255, 0, 255]),
    }
    images = {"bumps": flat((10, 20, 30, 40)), "mer": flat((200, 7, 55, 255)), "height": flat((90, 90, 90, 255))}
    files = {f"textures/blocks/{name}.texture_set.json": text for name, text in sets.items()}
    baked = bake(*pack("p", files, a=noise(1), b=noise(2), a_n=noise(3), **images), "--maps", "--strict")
    assert baked.names == ["a", "a_n", "b"]
    assert [color(baked, name, ".normal") for name in "ab"] == [(10, 20, 255, 255), (127, 127, 255, 90)]
    assert [color(baked, name, ".specular") for name in "ab"] == [(200, 255, 0, 7), (255, 10, 255, 254)]


def test_blocks():
    faces = {"up": "a", "down": "b", "side": "c"}
    resources = pack(
        "p/R",
        keys(**{name: at("clear") for name in "abcde"}),
        {"blocks.json": {"log": {"textures": faces}, "air": {}}},
        clear=flat((9, 9, 9, 99)),
    )
    instances = {"*": {"texture": "d", "render_method": "alpha_test"}, "up": "lid", "lid": {"texture": "e"}}
    write(
        "p/B", bedrock_manifest("data") | {"blocks/deep/x.json": behaviour("m:jar", instances, geometry="geometry.jar")}
    )
    baked = bake("-p", resources[1].parent, "--models")
    assert [(b["id"], b["key"], b["model"]) for b in baked.manifest["blocks"]] == [
        (1, "m:jar", "geometry.jar"),
        (2, "minecraft:log", "cube"),
    ]
    assert [baked.faces(block)[side] for block in (1, 2) for side in ("top", "bottom", "east")] == list("eddabc")
    assert [baked.textures[name]["alpha"] for name in "de"] == ["cutout", "opaque"]
    assert baked.codes == ["missing-model"]


@pytest.mark.parametrize("nested", [False, True])
def test_an_addon_bakes_like_its_folder(nested):
    write(
        "addon",
        {path: f"\ufeff// saved by hand\n{c}" if isinstance(c, str) else c for path, c in bedrock_addon().items()},
    )
    folder = bake("-p", "addon", "--models", "--maps", stem="folder/a")
    for part in "RB" if nested else "":
        shutil.move(shutil.make_archive(part, "zip", "addon", part), f"addon/{part}.mcpack")
        shutil.rmtree(f"addon/{part}")
    shutil.move(shutil.make_archive("all", "zip", "addon"), "all.mcaddon")
    zipped = bake("-p", "all.mcaddon", "--models", "--maps")
    assert folder.diagnostics == zipped.diagnostics == [] and len(zipped.manifest["blocks"]) == 2
    assert folder.manifest["contentId"] == zipped.manifest["contentId"]


def test_init_recognises_an_addon():
    write(".", bedrock_addon())
    run("init")
    assert bake().names == ["m:lava", "m:ore"]


def test_the_shared_pack_has_just_its_known_faults(shared):
    baked = bake("-p", shared / "data/bedrock", "--layout", "packed", "--gutter", 0)
    assert collections.Counter(baked.codes) == {"frame-index": 9, "idle-flipbook": 1, "needs-game": 1}


def test_the_shared_packs_keys_show_their_images(shared):
    root = shared / "data/bedrock"
    text = re.sub(r"^\s*//.*", "", (root / "textures/terrain_texture.json").read_text("utf-8-sig"), flags=re.M)
    baked = bake("-p", root, "--layout", "packed")
    varied = {k: e["textures"] for k, e in json.loads(text)["texture_data"].items() if "variations" in e["textures"]}
    stills = {
        f"{key}@{index}" if index else key: variation["path"]
        for key, entry in varied.items()
        for index, variation in enumerate(entry["variations"])
        if variation.keys() <= {"path", "weight"} and "animation" not in baked.textures[key]
    }
    assert len(stills) > 100
    for key, path in stills.items():
        file = next(file for end in ("tga", "png") if (file := Path(f"{root / path}.{end}")).exists())
        source = np.asarray(Image.open(file).convert("RGBA"))
        source = source[: source.shape[1]]
        assert (baked.tile(key) == source)[source[..., 3] > 0].all(), key


def test_classic_to_bedrock_dresses_the_classic_game(shared):
    config = ("--config", ROOT / "examples/classic-to-bedrock.json")
    baked = bake(shared / "data/classic/data/blocks.mccpp", "-p", shared / "data/bedrock", *config)
    assert sum(baked.textures[name]["source"]["pack"] == 1 for name in baked.names) >= 80
    for name in ("grass", "leaves"):
        red, green, blue, _ = baked.textures[name]["meanColor"]
        assert green > 1.2 * max(red, blue), name
