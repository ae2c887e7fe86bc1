"""`check` as a mod's CI runs it: each planted mistake is named at its place, and healthy packs draw nothing."""

import io
import json
from pathlib import Path

import pytest
from kit import bake, codes, diagnose, noise, run, write
from mods import bedrock_addon, behaviour, box, flipbooks, java_mod, lines, pack_metadata, texture_set
from PIL import Image

ORE, PILLAR, POST = (f"assets/m/models/block/{name}.json" for name in ("ore", "pillar", "post"))
STATE, GEM, TEXTURES = "assets/m/blockstates/ore.json", "assets/m/models/item/gem.json", "assets/m/textures"


def jpeg():
    Image.new("RGB", (16, 16)).save(data := io.BytesIO(), "JPEG")
    return data.getvalue()


def edit(path, old, new):
    return {path: (java_mod() | bedrock_addon())[path].replace(old, new)}


def pillar(**changes):
    return {PILLAR: lines({"elements": [box([6, 0, 6], [10, 16, 10], "#wood") | changes]})}


def warnings(*arguments, status=None):
    return [found for found in diagnose("check", *arguments, status=status) if found["severity"] != "note"]


# The changed files, the first of which is to blame; the code; what stands on the line; words of the message.
JAVA = {
    "missing model": (
        edit(STATE, "block/ore", "block/oer"),
        "missing-model",
        "oer",
        ["blockstate m:ore", "mean 'm:block/ore'"],
    ),
    "item's model": (
        {"assets/m/items/gem.json": lines({"model": {"type": "model", "model": "m:item/gme"}})},
        "missing-model",
        "gme",
        ["item m:gem", "mean 'm:item/gem'"],
    ),
    "item's type": (
        {"assets/m/items/gem.json": lines({"model": {"type": "Model", "model": "m:item/gem"}})},
        "bad-model",
        "model",
        ["minecraft:model"],
    ),
    "missing parent": (
        edit(POST, "pillar", "pilar"),
        "missing-model",
        "pilar",
        ["blockstate m:post -> model m:block/post", "mean 'm:block/pillar'"],
    ),
    "missing texture": (
        edit(POST, "timber", "timbre"),
        "missing-texture",
        "timbre",
        ["m:post -> model m:block/post -> model m:block/pillar -> #wood", "mean 'm:block/timber'"],
    ),
    "item's texture": (edit(GEM, "item/gem", "item/gen"), "missing-texture", "gen", ["#layer0", "mean 'm:item/gem'"]),
    "forgotten namespace": (edit(ORE, "m:block/ore", "m:ore"), "missing-texture", "m:ore", ["mean 'm:block/ore'"]),
    "namespace": (edit(ORE, "m:block/ore", "n:block/ore"), "missing-texture", "n:block", ["mean 'm:block/ore'"]),
    "parnet": (edit(ORE, "parent", "parnet"), "bad-model", "parnet", ["mean 'parent'"]),
    "item as a string": ({"assets/m/items/gem.json": lines({"model": "m:item/gem"})}, "bad-model", "gem", []),
    "cycle": (
        {PILLAR: lines({"parent": "m:block/post"})},
        "bad-model",
        "post",
        ["m:block/post -> m:block/pillar -> m:block/post"],
    ),
    "open variable": (edit(POST, "wood", "wodo"), "bad-model", "textures", ["'#wood'", "'wodo'"]),
    "blocks folder": (edit(ORE, "m:block/", "m:blocks/"), "missing-texture", "blocks/", ["mean 'm:block/ore'"]),
    "not in the atlas": (
        edit(ORE, "m:block/ore", "m:entity/ore") | {f"{TEXTURES}/entity/ore.png": noise(4)},
        "not-in-atlas",
        "entity",
        ["#all"],
    ),
    "missing comma": (edit(ORE, '",', '"'), "bad-model", "textures", ["comma"]),
    "trailing comma": (edit(ORE, 'ore"', 'ore",'), "loose-json", "", ["game"]),
    "capital in a reference": (edit(ORE, "block/ore", "block/Ore"), "bad-model", "Ore", ["a-z"]),
    "box": (pillar(to=[10, 33, 10]), "bad-model", "33", ["32"]),
    "angle": (pillar(rotation={"origin": [8, 8, 8], "axis": "y", "angle": 30}), "bad-model", "30", ["22.5"]),
    "turn of a choice": (
        {STATE: lines({"variants": {"": {"model": "m:block/ore", "y": 45}}})},
        "bad-model",
        "45",
        ["90"],
    ),
    "capital": ({f"{TEXTURES}/block/Slate.png": noise(4)}, "ignored-name", None, ["slate.png"]),
    "space": ({"assets/m/models/block/old ore.json": {}}, "ignored-name", None, ["old_ore.json"]),
    "PNG": ({f"{TEXTURES}/item/ruby.PNG": noise(4)}, "ignored-name", None, ["ruby.png"]),
    "jpg": ({f"{TEXTURES}/block/slate.jpg": jpeg()}, "ignored-name", None, ["convert"]),
    "no format": ({"pack.mcmeta": lines({"pack": {"description": ""}})}, "no-pack-format", "", ["min_format"]),
    "17x17": ({f"{TEXTURES}/block/ore.png": noise(1, 17)}, "costs-mips", None, ["17x17"]),
    "1000x1000": ({f"{TEXTURES}/block/ore.png": noise(1, 1000)}, "costs-mips", None, ["3 mip levels"]),
    "broken item": ({f"{TEXTURES}/item/gem.png": b"\x89PNG"}, "bad-image", None, []),
    "broken map": ({f"{TEXTURES}/block/ore_n.png": b""}, "bad-image", None, []),
    "broken art": ({f"{TEXTURES}/gui/menu.png": b"<html>"}, "bad-image", None, []),
    "item's metadata": (
        {f"{TEXTURES}/item/gem.png.mcmeta": lines({"animation": {"frametime": 0}})},
        "bad-metadata",
        "frametime",
        [],
    ),
}

KEYS, SET = "R/textures/terrain_texture.json", "R/textures/blocks/ore.texture_set.json"
BOOKS = "R/textures/flipbook_textures.json"
LAVA = {"flipbook_texture": "textures/blocks/lava", "atlas_tile": "m:lava"}
BEDROCK = {
    "key in a behaviour": (
        {"B/blocks/ore.json": behaviour("m:ore", {"*": {"texture": "m:oer"}})},
        "missing-texture",
        "m:oer",
        ["block m:ore", "mean 'm:ore'"],
    ),
    "key in blocks.json": (
        edit("R/blocks.json", ': "m:lava"', ': "m:lavva"'),
        "missing-texture",
        "lavva",
        ["mean 'm:lava'"],
    ),
    "path": (edit(KEYS, "blocks/ore", "blocks/oer"), "missing-texture", "oer", ["mean 'textures/blocks/ore'"]),
    "folder": (edit(KEYS, "blocks/ore", "items/ore"), "missing-texture", "items", ["mean 'textures/blocks/ore'"]),
    "behaviour's JSON": (edit("B/blocks/ore.json", "},", "}"), "bad-model", "components", []),
    "table's JSON": (edit(KEYS, "},", "}"), "bad-pack-table", "m:lava", []),
    "render method": (
        {"B/blocks/ore.json": behaviour("m:ore", {"*": {"texture": "m:ore", "render_method": "alphatest"}})},
        "loose-json",
        "alphatest",
        ["mean 'alpha_test'"],
    ),
    "frame": (edit(BOOKS, "2", "7"), "frame-index", "7", []),
    "flipbook's key": (edit(BOOKS, "m:lava", "m:lavva"), "idle-flipbook", "", ["mean 'm:lava'"]),
    "two flipbooks": ({BOOKS: flipbooks(LAVA, LAVA).popitem()[1]}, "idle-flipbook", "", ["replaces"]),
    "set without colour": ({SET: texture_set(normal="ore_mer")}, "bad-texture-set", "", ["color"]),
    "normal and height": (
        {SET: texture_set(color="ore", normal="ore_mer", heightmap="ore_mer")},
        "bad-texture-set",
        "heightmap",
        [],
    ),
    "set's image": (edit(SET, "ore_mer", "ore_mre"), "bad-texture-set", "ore_mre", ["mean 'ore_mer'"]),
}


@pytest.mark.parametrize("files", [java_mod(), bedrock_addon()], ids=["java", "bedrock"])
def test_a_healthy_pack_draws_nothing(files):
    assert diagnose("check", "-p", write("p", files), "--strict") == []


@pytest.mark.parametrize("mistake", [*JAVA, *BEDROCK])
def test_a_planted_mistake_is_named(mistake):
    changes, code, on_the_line, words = (JAVA | BEDROCK)[mistake]
    write("p", (java_mod() if mistake in JAVA else bedrock_addon()) | changes)
    by_place = {(found["code"], found["file"]): found for found in warnings("-p", "p", "--strict", status=1)}
    found = by_place[code, f"p/{next(iter(changes))}"]
    assert all(word in found["message"] for word in words), found
    if on_the_line is not None:
        assert found["line"] > 0 and on_the_line in Path(found["file"]).read_text().splitlines()[found["line"] - 1]


def test_a_reference_is_a_warning_unless_models_are_baked():
    write("p", java_mod() | JAVA["missing model"][0])
    assert [found["severity"] for found in warnings("-p", "p", status=0)] == ["warning"]
    assert [found["severity"] for found in warnings("-p", "p", "--models", status=1)] == ["error"]
    run("check", "-p", "p", "--write-baseline", "known.json")
    run("check", "-p", "p", "--strict", "--baseline", "known.json")


def test_a_baseline_holds_in_a_checkout_of_another_name():
    write("first", java_mod() | JAVA["missing model"][0])
    run("check", "-p", ".", "--write-baseline", "../known.json", cwd="first")
    Path("first").rename("second")
    run("check", "-p", ".", "--strict", "--baseline", "../known.json", cwd="second")
    write("second", JAVA["missing texture"][0])
    assert codes(warnings("-p", "second", "--baseline", "known.json")) == ["missing-texture"]


def test_the_game_and_another_mod_can_both_be_fallbacks():
    write("p", java_mod() | edit(ORE, "m:block/ore", "library:block/tin") | edit(POST, "m:block/timber", "block/oak"))
    write(
        ".",
        {
            "game/assets/minecraft/textures/block/oak.png": noise(1),
            "lib/assets/library/textures/block/tin.png": noise(2),
        },
    )
    assert bake("-p", "p", "--models", "--fallback", "game", "--fallback", "lib", "--strict").names == [
        "library:tin",
        "oak",
    ]


def test_files_where_the_game_does_not_look():
    write("java", pack_metadata() | {"assets/minecraft/textures/blocks/dirt.png": noise(1)})
    Path(write("addon", bedrock_addon()), BOOKS).rename("addon/R/flipbook_texture.json")
    for pack, right in [("java", "textures/block/dirt.png"), ("addon", "textures/flipbook_textures.json")]:
        (found,) = warnings("-p", pack)
        assert found["code"] == "ignored-name" and right in found["message"]


def test_only_a_resource_pack_needs_its_metadata():
    files = java_mod()
    del files["pack.mcmeta"]
    assert codes(warnings("-p", write("pack", files))) == ["no-pack-format"]
    assert warnings("-p", write("mod/src/main/resources", files).parents[2]) == []


def test_references_into_the_game_are_one_note_until_it_is_there():
    write("p", java_mod() | edit(ORE, "m:block/ore", "block/stnoe") | edit(POST, "m:block/timber", "block/stone"))
    assert [code for code in codes(diagnose("check", "-p", "p", "--strict")) if code != "unused-texture"] == [
        "needs-game"
    ]
    write("game", {"assets/minecraft/textures/block/stone.png": noise(1)})
    (found,) = warnings("-p", "p", "--fallback", "game")
    assert found["code"] == "missing-texture" and "mean 'minecraft:block/stone'" in found["message"]


def test_what_nothing_uses_is_a_note():
    write("p", java_mod() | {"assets/m/models/block/old.json": {}, f"{TEXTURES}/block/old.png": noise(4)})
    assert codes(diagnose("check", "-p", "p", "--strict")) == ["unused-model", "unused-texture"]


def test_luantis_mistakes():
    write("game", {"game.conf": "", "mods/a/mod.conf": "", "mods/a/textures/default_stone.png": noise(1)})
    write("p", {"texture_pack.conf": "", "default_stoen.png": noise(2), "my stone.png": noise(3)})
    typo, name = sorted(warnings("-p", "game", "-p", "p"), key=lambda found: found["file"])
    assert (typo["code"], name["code"]) == ("overrides-nothing", "ignored-name")
    assert "mean 'default_stone'" in typo["message"] and "my_stone.png" in name["message"]


@pytest.mark.parametrize("path", ["textures/block/stone_n.png", "models/block/stone.json"])
def test_a_pack_of_only_maps_or_models_is_valid(path):
    write("p", pack_metadata() | {f"assets/minecraft/{path}": noise(1) if path.endswith("png") else {}})
    assert warnings("-p", "p", "--strict", status=0) == []


def test_a_module_of_only_models_is_no_empty_pack():
    write("loader", pack_metadata() | {GEM: java_mod()[GEM]})
    assert warnings("-p", write("common", java_mod()), "-p", "loader", "-o", "a") == []


def test_no_atlas_is_judged_that_nobody_asked_for():
    write("p", {"a.png": noise(1), "b.png": noise(2), "menu.png": noise(3, 200, 20)})
    assert diagnose("check", "-p", "p") == []
    assert codes(diagnose("check", "-p", "p", "--layout", "layers")) == ["stretched-frame", "textures-shrunk"]


def test_no_cure_deletes_metadata_that_retimes_the_game():
    write("p", pack_metadata() | {"assets/minecraft/textures/block/lava.png.mcmeta": {"animation": {}}})
    write("p", {f"{TEXTURES}/block/Glow.png": noise(1), f"{TEXTURES}/block/glow.png.mcmeta": {"animation": {}}})
    found = diagnose("check", "-p", "p")
    assert found and not any("delete" in one["message"] for one in found)
    assert not any("lava" in one["file"] for one in warnings("-p", "p"))


def test_names_that_count_as_maps_or_look_like_overlays_are_mentioned():
    names = ("letter", "letter_n", "letter_s", "ore", "ore_e")
    write("p/assets/minecraft/textures/block", {f"{name}.png": noise(len(name)) for name in names})
    baked = bake("-p", "p")
    assert baked.names == ["letter", "ore", "ore_e"]
    notes = {found["code"]: found["message"] for found in baked.diagnostics}
    assert "'letter_n', 'letter_s'" in notes["taken-as-map"] and "'ore_e'" in notes["emissive-overlay"]


def test_our_own_outputs_do_not_come_back_as_textures():
    write("p", {"texture_pack.conf": "", "stone.png": noise(1)})
    bake("-p", "p", "--image", "png", "--animation-map", stem="p/out/a")
    run("extract", "p/out/a.atlas", "--level", 1, "-o", "p/a_copy")
    again = bake("-p", "p")
    assert again.names == ["stone"] and again.diagnostics == []


def test_the_summary_counts_what_was_checked_and_skipped():
    summary = run("check", "-p", write("p", java_mod() | {"assets/m/sounds/a.ogg": b"x"})).stdout
    assert "3 images" in summary and "skipped 1" in summary and "unread" not in summary


def test_the_summary_names_the_folders_that_were_not_read():
    summary = run("check", "-p", write("p", java_mod() | {"data/m/recipe/a.json": "{"})).stdout
    assert "unread  1 folder: data\n" in summary


def test_init_in_a_mods_root_gives_paths_of_the_repository():
    write("src/main/resources", java_mod() | JAVA["missing texture"][0])
    write(".", {"build.gradle": "", "build/resources/main/assets/m/textures/block/stale.png": b""})
    run("init")
    assert json.loads(Path("atlasbake.json").read_text())["packs"] == ["."]
    (annotation,) = [line for line in run("check", "--report", "github").stdout.splitlines() if "::warning" in line]
    assert annotation.startswith(f"::warning file=src/main/resources/{POST},line=4,")


def test_init_takes_a_mods_shared_modules_and_one_loader():
    for module in ("fabric", "neoforge", "client", "shared"):
        write(f"{module}/src/main/resources", java_mod())
    write(".", {"banner.png": noise(1), "worldgen/src/main/resources/assets/m/icon.png": noise(2)})
    assert (
        "fabric is read and neoforge left out" in run("bake", "-p", ".", "--models", "--strict", "-o", "out/a").stderr
    )
    run("init")
    assert json.loads(Path("atlasbake.json").read_text())["packs"] == ["."]


@pytest.mark.parametrize("pack", ["javamod", "luanti", "pixel16"])
def test_real_healthy_packs_draw_no_warning(shared, pack):
    assert warnings("-p", shared / "data" / pack, status=0) == []
