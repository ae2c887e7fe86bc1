import json
import os

import kit
import pytest


@pytest.fixture
def baked():
    files = {
        "base/stone.png": kit.noise(1),
        "base/rock.png": kit.noise(1),
        "base/water.png": kit.noise(2),
        "base/item/door.png": kit.noise(3, 16, 32),
        "top/liquid.png": kit.noise(4, 32, 64, opaque=False),
        "top/liquid.png.mcmeta": {"animation": {"frametime": 5, "interpolate": True}},
        "blocks.txt": '1 stone "Stone" cube stone\n'
        '8: name "Pond", texture.all water, texture.bottom stone, model liquid, flow 3\n'
        '9: name "Odd", texture.all absent\n',
        "ids.lock": '1 "gone"\n',
        "atlasbake.json": {"aliases": {"water": "liquid"}, "rules": [{"match": "water", "tint": "4060FF"}]},
    }
    kit.write(".", files)
    return kit.bake(
        "blocks.txt",
        "-p",
        "base",
        "-p",
        "top",
        "--include",
        "*o*",
        "--tile-size",
        16,
        "--lenient",
        "--lock",
        "ids.lock",
    )


def inspect(*arguments):
    return kit.run("inspect", "out/a.atlas", *arguments).stdout


def rows(text):
    return [" ".join(line.split()) for line in text.splitlines()]


def test_summary_counts_real_textures_only(baked):
    summary = json.loads(inspect("--json"))
    counts = {"textures": 5, "blocks": 3, "items": 0, "opaque": 4, "cutout": 0, "translucent": 1}
    assert summary["counts"] == counts | {"animated": 1, "missing": 1, "vacant": 1}
    tile_bytes = 4 * (256 + 64 + 16 + 4 + 1)
    assert summary["bytes"] == 5 * tile_bytes
    assert [(pack["name"], pack["bytes"]) for pack in summary["packs"]] == [
        ("base", 2 * tile_bytes),
        ("top", 2 * tile_bytes),
    ]
    assert sorted(problem["code"] for problem in summary["problems"]) == [
        "missing-texture",
        "stretched-frame",
        "textures-shrunk",
    ]
    text = rows(inspect())
    assert text[0] == "5 textures for 3 blocks in 5 tiles of 16x16"
    assert "pack top (plain, 32 px): 1 texture, 2 tiles, 2.7 KiB" in text


def test_story_of_a_texture(baked):
    assert {
        "source liquid.png in top",
        "alias liquid",
        "rule rule 1: tint 4060ff",
        "metadata liquid.png.mcmeta in top",
        "shadows water.png in base",
        "resized 32x32 to 16x16",
        "alpha translucent",
        "animation 2 steps in 10 ticks (0.50 s), interpolated",
        "used by block 8 'Pond': east, west, top, south, north",
    } <= set(rows(inspect("water")))
    texture = json.loads(inspect("water", "--json"))["texture"]
    assert texture["source"] == {"pack": "top", "path": "liquid.png"}
    assert {"kind": "shadows", "pack": "base", "text": "water.png"} in texture["details"]
    for key in ("tile", "page", "uv", "meanColor", "animation"):
        assert texture[key] == baked.textures["water"][key]


def test_duplicates_warnings_and_missing_textures(baked):
    assert json.loads(inspect("rock", "--json"))["texture"]["sameTile"] == ["stone"]
    assert "[stretched-frame]" in inspect("item/door.png") and "[stretched-frame]" not in inspect("rock")
    assert "source no pack, so it shows the placeholder" in rows(inspect("absent"))


def test_a_block_is_found_by_id_name_or_key(baked):
    assert inspect("8") == inspect("Pond")
    assert {"model liquid", "property flow 3"} <= set(rows(inspect("8")))
    block = json.loads(inspect("8", "--json"))["block"]
    assert (block["faces"]["top"], block["faces"]["bottom"], block["all"]) == ("water", "stone", "water")
    both = json.loads(inspect("stone", "--json"))
    assert (both["texture"]["name"], both["block"]["id"]) == ("stone", 1)


@pytest.mark.parametrize(("typed", "meant"), [("watre", "water"), ("pond", "Pond"), ("door", "item/door")])
def test_a_mistyped_name_gets_a_suggestion(baked, typed, meant):
    assert f"did you mean '{meant}'?" in kit.run("inspect", "out/a", typed, status=2).stderr


def test_either_manifest_will_do_without_its_images(baked):
    os.remove("out/a.ktx2")
    for arguments in [(), ("water",), ("8", "--json")]:
        assert kit.run("inspect", "out/a.json", *arguments).stdout == inspect(*arguments)
    assert "[bad-manifest]" in kit.run("inspect", "atlasbake.json", status=1).stderr
    assert "no texture or block ''" in kit.run("inspect", "out/a", "", status=2).stderr


def test_names_cannot_drive_the_terminal():
    name = 'a\x1b[2J\n::error::"b'
    kit.write("pack", {f"{name}.png": kit.noise(1)})
    kit.bake("-p", "pack")
    text = inspect(name)
    assert "a\\u001b[2J\\n::error" in text and "\x1b" not in text and "\n::" not in text
    assert json.loads(inspect(name, "--json"))["texture"]["name"] == name
