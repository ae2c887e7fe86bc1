"""What a command with no extra flag decides: the layout, the game's version, and when to fail."""

import json
import shutil
from pathlib import Path

import pytest
from kit import BLUE, GREEN, RED, bake, codes, diagnose, flat, noise, run, write
from mods import bedrock_manifest, box, flipbooks, java_mod, keys, pack_metadata, texture_set

STONE = "assets/minecraft/textures/block/stone.png"
GAME = {f"assets/minecraft/models/block/{name}.json": {} for name in ("air", "block")} | {STONE: flat(RED)}


def summary(*arguments):
    return dict(line.split(None, 1) for line in run("bake", *arguments, "-o", "out/a").stdout.splitlines())


def state(key="m:b"):
    return json.loads(run("inspect", "out/a.atlas", f"{key}[]", "--json").stdout)["state"]


def test_frames_of_one_size_are_layers_until_they_are_too_many():
    write("p", {f"{seed}.png": noise(seed, 8, 16) for seed in range(4)})
    layout = bake("-p", "p", "--max-layers", 5).layout
    assert (layout["kind"], layout["tileWidth"], layout["tileHeight"]) == ("layers", 8, 16)
    assert summary("-p", "p", "--max-layers", 4)["layout"].startswith("packed, because there are more tiles")


def test_mixed_sizes_keep_every_texel():
    images = {"a": noise(1), "b": noise(2), "big": noise(3, 64), "wide": noise(4, 24, 12)}
    baked = bake("-p", write("p", {f"{name}.png": pixels for name, pixels in images.items()}), "--strict")
    assert baked.layout["kind"] == "packed"
    assert all((baked.tile(name) == pixels).all() for name, pixels in images.items())


def test_a_definition_gets_layers_as_large_as_its_largest_frame():
    write(".", {"b.mccpp": "1: texture.all a, texture.top big\n2: texture.all b"})
    write("assets/textures", {"a.png": noise(1), "b.png": noise(2), "big.png": noise(3, 32), "idle.png": noise(4, 64)})
    baked = bake("b.mccpp", "--strict")
    assert (baked.layout["kind"], baked.layout["tileWidth"]) == ("layers", 32)
    assert (baked.tile("big") == noise(3, 32)).all()
    assert "'big'" in summary("b.mccpp")["layout"]


@pytest.mark.parametrize(
    ("flags", "code"),
    [
        ("--tile-size 16", "textures-shrunk"),
        ("--layout layers", "textures-shrunk"),
        ("--animation-map", "textures-shrunk"),
        ("--dedupe names", "textures-shrunk"),
        ("--max-tile-size 16", "tile-size-reduced"),
    ],
)
def test_one_warning_names_the_textures_that_an_option_shrinks(flags, code):
    write("p", {"a.png": noise(1), "b.png": noise(2), "c.png": noise(3), "x.png": noise(4, 32), "y.png": noise(5, 64)})
    (warning,) = bake("-p", "p", *flags.split()).diagnostics
    assert warning["code"] == code
    assert "'x'" in warning["message"] and "'y'" in warning["message"] and "'a'" not in warning["message"]


TOML = '[[dependencies.m]]\nmodId="forge"\nversionRange="[47.1,)"\n[[dependencies.m]]\n modId = "minecraft"\n'


@pytest.mark.parametrize(
    ("below", "own", "flags", "wanted"),
    [
        ({}, {}, "", "the newest known"),
        ({}, pack_metadata(15), "", "format 15 "),
        (pack_metadata(34), pack_metadata(15), "", "format 34 "),
        ({}, {"pack.mcmeta": {"pack": {"pack_format": 15, "supported_formats": [15, 46]}}}, "", "format 46 "),
        ({}, {"pack.mcmeta": {"pack": {"min_format": [69, 0], "max_format": 75}}}, "", "format 75 "),
        ({}, pack_metadata(46) | {"fabric.mod.json": {"depends": {"minecraft": ">=1.20.1 <1.21"}}}, "", "format 15 "),
        ({}, {"META-INF/mods.toml": TOML + 'versionRange="[1.19.2,1.20)"'}, "", "format 9 "),
        (
            {},
            {"META-INF/mods.toml": TOML + 'versionRange="${range}"', "gradle.properties": "minecraft_version = 1.21.1"},
            "",
            "format 34 ",
        ),
        (GAME | {"version.json": {"pack_version": {"resource": 22}}}, pack_metadata(46), "", "format 22 "),
        (GAME | {"version.json": {"pack_version": {"resource_major": 84, "resource_minor": 0}}}, {}, "", "format 84 "),
        (GAME | {"assets/minecraft/textures/block/mud.png": flat(RED)}, pack_metadata(46), "", "format 9 "),
        (GAME | {"version.json": {"pack_version": 6}}, {}, "--pack-format 1.21.4", "46 (since 1.21.4), from --pack"),
    ],
)
def test_the_games_version_comes_from_the_best_source(below, own, flags, wanted):
    write("below", {STONE: flat(RED)} | below)
    write("p", {STONE: flat(GREEN)} | own)
    assert wanted in summary("--fallback", "below", "-p", "p", *flags.split())["game"]


def test_a_pack_over_the_games_jar_gets_its_overlays():
    write("g", GAME | {"version.json": {"pack_version": {"resource": 34}}, STONE.replace("stone", "mud"): flat(RED)})
    shutil.make_archive("game", "zip", "g")
    entries = [{"directory": "old", "formats": [15, 34]}, {"directory": "new", "formats": [42, 46]}]
    write("p", pack_metadata(46, overlays={"entries": entries}) | {f"old/{STONE}": flat(GREEN)})
    write("p", {f"new/{STONE}": flat(BLUE)})
    assert tuple(bake("-p", "game.zip", "-p", "p", "--strict").tile("stone")[0, 0]) == GREEN
    assert tuple(bake("-p", "p", "--strict").tile("stone")[0, 0]) == BLUE


@pytest.mark.parametrize(
    ("path", "content", "code", "quads"),
    [
        ("models/block/ore.json", "{", "bad-model", 6),
        ("blockstates/ore.json", {"variants": {"": {"model": "m:block/gone"}}}, "missing-model", 6),
        ("models/block/ore.json", {"parent": "block/cube_all", "textures": {"all": "m:block/x"}}, "missing-texture", 6),
        ("textures/block/ore.png.mcmeta", {"animation": {"frametime": 0}}, "bad-metadata", 6),
        ("textures/block/ore.png.mcmeta", {"animation": {"height": 7}}, "frame-size", 6),
    ],
)
def test_what_the_game_draws_as_missing_is_a_warning(path, content, code, quads):
    write("p", java_mod() | {f"assets/m/{path}": content})
    baked = bake("-p", "p", "--models")
    assert [(one["code"], one["severity"]) for one in baked.diagnostics] == [(code, "warning")]
    assert [baked.textures[quad["texture"]]["tile"] for quad in state("m:ore")["quads"]] == [0] * quads
    assert codes(diagnose("bake", "-p", "p", "--models", "--strict", "-o", "b", status=1)) == [code]
    assert code in codes(diagnose("check", "-p", "p", "--models", status=1))


@pytest.mark.parametrize(
    "element",
    [
        box([0, 0, 0], [40, 16, 16]),
        box([0, 0, 0], [16, 16, 16]) | {"rotation": {"origin": [8, 8, 8], "axis": "y", "angle": 10}},
        box([0, 0, 0], [16, 16, 16]) | {"rotation": {"origin": [8, 8, 8], "x": 10, "y": 20}},
    ],
)
def test_what_the_game_refuses_but_is_clear_is_baked_as_meant(element):
    model = {"textures": {"t": "m:block/ore"}, "elements": [element]}
    write("p", java_mod() | {"assets/m/models/block/ore.json": model})
    meant = bake("-p", "p", "--models")
    assert meant.codes == ["bad-model"]
    quads = state("m:ore")["quads"]
    assert [quad["texture"] for quad in quads] == ["m:ore"] * 6
    assert any(not 0 <= number <= 1 for quad in quads for corner in quad["positions"] for number in corner)


@pytest.mark.parametrize(
    ("files", "code"),
    [
        ({"assets/m/textures/block/ore.png": b"\x89PNG cut off"}, "bad-image"),
        ({"assets/m/models/block/pillar.json": {"elements": [box([0, 0, 0], [1, 1, 1])] * 5000}}, "bad-model"),
    ],
)
def test_an_unreadable_image_or_a_limit_still_stops_the_bake(files, code):
    write("p", java_mod() | files)
    assert codes(diagnose("bake", "-p", "p", "--models", "-o", "out/a", status=1)) == [code]


def test_a_missing_choice_keeps_its_weight_and_missingno_is_built_in():
    choices = [{"model": "m:block/ore", "weight": 3}, {"model": "m:block/gone"}]
    write("p", java_mod() | {"assets/m/blockstates/ore.json": {"variants": {"": choices}}})
    write("p", {"assets/m/models/block/post.json": {"parent": "block/cube_all", "textures": {"all": "missingno"}}})
    baked = bake("-p", "p", "--models")
    assert baked.codes == ["missing-model"]
    drawn = [
        (choice.get("weight", 1), set(baked.manifest["meshes"][choice["mesh"]]["textures"]))
        for choice in baked.manifest["blocks"][0]["variants"][0]["choices"]
    ]
    assert drawn == [(3, {baked.ids.index("m:ore")}), (1, {0})]
    assert {quad["texture"] for quad in state("m:post")["quads"]} == {"atlasbake:missing"}


@pytest.mark.parametrize("marker", [{}, {"texture_pack.conf": ""}])
def test_n_and_s_are_plain_names_without_maps(marker):
    write("p", marker | {f"{name}.png": noise(len(name)) for name in ("wall", "wall_n", "wall_s")})
    assert bake("-p", "p").names == ["wall", "wall_n", "wall_s"]
    assert bake("-p", "p", "--maps").names == ["wall"]


def test_a_luanti_strip_plays_only_on_evidence():
    lua = 'tiles = {"side.png", {name = "portal.png", animation = {type = "vertical_frames", length = 2}}}'
    write("mods", {"a/mod.conf": "", "a/init.lua": lua, "b/init.lua": ""})
    names = ("portal", "icons", "side", "animal_skin", "fire_animated")
    write("mods/b/textures", {f"{name}.png": noise(len(name), 16, 64) for name in names})
    baked = bake("-p", "mods")
    assert baked.manifest["packs"][0]["kind"] == "luanti"
    assert {
        name: [ticks for _, ticks in baked.steps(name)] for name in names if "animation" in baked.textures[name]
    } == {
        "portal": [10] * 4,
        "fire_animated": [2] * 4,
    }
    assert ".mcmeta" not in run("bake", "-p", "mods", "-o", "out/a", "--layout", "layers", "-v").stderr


def test_an_override_may_be_aligned_to_the_world():
    write("p", {"texture_pack.conf": "", "override.txt": "n:x top,align_world=4 b.png", "a.png": noise(1)})
    write(".", {"p/b.png": noise(2), "b.mccpp": '1 n:x "X" cube a'})
    assert bake("b.mccpp", "-p", "p", "--strict").faces(1)["top"] == "b"


@pytest.mark.parametrize("joined", [False, True])
def test_a_filter_of_500_names(joined):
    paths = [f"textures/block/some_long_name_{number}.png" for number in range(499)] + ["textures/block/stone.png"]
    write("low", {STONE: flat(RED)} | {STONE.replace("stone", f"dirt_{number}"): flat(BLUE) for number in range(99)})
    entries = [{"path": "|".join(paths)}] if joined else [{"path": path} for path in paths]
    write("p", pack_metadata(filter={"block": entries}) | {STONE.replace("stone", "sand"): flat(GREEN)})
    names = bake("-p", "low", "-p", "p", "--strict").names
    assert len(names) == 100 and "stone" not in names


@pytest.mark.parametrize(("color", "wanted"), [("other", GREEN), ("#ff0000ff", BLUE), ([0, 0, 255], BLUE)])
@pytest.mark.parametrize("own_image", [{}, {"textures/blocks/a.png": flat(RED)}])
def test_a_texture_sets_layers_may_be_any_image_or_constant(color, wanted, own_image):
    write("p", bedrock_manifest() | keys(a="textures/blocks/a") | own_image)
    write(
        "p/textures/blocks", {"other.png": flat(GREEN), "a.texture_set.json": texture_set(color=color, heightmap="#80")}
    )
    baked = bake("-p", "p", "--maps", "--strict")
    assert tuple(baked.tile("a")[0, 0]) == wanted
    assert baked.tile("a", kind=".normal")[0, 0, 3] == 0x80


def test_a_flipbook_without_a_key_plays_where_its_strip_is_shown():
    write("p", bedrock_manifest() | keys(a="textures/blocks/x") | flipbooks({"flipbook_texture": "textures/blocks/x"}))
    write("p", {"textures/blocks/x.png": noise(1, 16, 48)})
    assert len(bake("-p", "p", "--strict").steps("a")) == 3


def test_only_settings_after_the_closing_brace_are_worth_a_warning():
    write("p", {"a.png": noise(1), "a.png.mcmeta": '{"animation": {}}}'})
    assert bake("-p", "p").codes == []
    write("p", {"a.png.mcmeta": '{"texture": {}}, "animation": {}}'})
    assert bake("-p", "p").codes == ["loose-json"]


def test_init_turns_nothing_off_and_sets_no_layout():
    write(".", {"textures/a.png": noise(1), "textures/wide.png": noise(2, 40, 8), "textures/bad.png": b"\x89PNG"})
    run("init", status=1)
    assert json.loads(Path("atlasbake.json").read_text()).keys() == {"packs", "output"}
    assert codes(diagnose("check", status=1)) == ["bad-image"]


@pytest.mark.parametrize(
    ("case", "texture"),
    [("old-capitals", "m:redRock"), ("supported-formats-angle", "m:red"), ("extra-brace", "m:red")],
)
def test_reported_models(shared, case, texture):
    pack = shared / "cases/reports" / case / "pack"
    bake("-p", pack, "--models", "--strict")
    assert [quad["texture"] for quad in state()["quads"]] == [texture] * 6
    run("check", "-p", pack, "--models", "--strict", status=1 if "angle" in case else 0)  # its range starts too early


@pytest.mark.parametrize(
    ("case", "same"), [("luanti-closing-bracket", "a^[transformR90"), ("luanti-texel-combine", "")]
)
def test_reported_expressions(shared, case, same):
    folder = shared / "cases/reports" / case
    baked = bake("-p", folder / "pack", "--config", folder / "atlasbake.json")
    write(".", {"atlasbake.json": {"textures": {"out": same or "a"}}})
    assert (baked.tile("out") == bake("-p", folder / "pack", stem="same/a").tile("out")).all()


def test_a_table_of_keys_may_define_none(shared):
    assert bake("-p", shared / "cases/reports/no-texture-data/pack", "--strict").names == ["red"]
