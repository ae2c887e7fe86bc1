import json
import shutil
from pathlib import Path

import numpy as np
import pytest
from kit import BLUE, GREEN, RED, Bake, bake, codes, diagnose, flat, noise, run, snapshot, write


def holes():
    pixels = noise(0)
    pixels[..., 3] *= pixels[..., 0] > 200
    return pixels


def test_paths_are_relative_to_the_file_and_flags_beat_it():
    config = {"packs": ["art"], "output": "built/x", "tileSize": 8, "layout": "grid", "gutter": 4, "lenient": True}
    write("game", {"art/a.png": flat(RED, 8), "atlasbake.json": config})
    run("bake", "--config", "game/atlasbake.json", "--tile-size", 4)
    assert [Bake("game/built/x").layout[key] for key in ("tileWidth", "kind")] == [4, "grid"]
    run("bake", "--strict", "--layout", "layers", cwd="game")
    assert [Bake("game/built/x").layout[key] for key in ("tileWidth", "kind")] == [8, "layers"]
    run("bake", "--no-config", cwd="game", status=2)


def test_saved_any_way():
    text = "// mine\r\n{“PACKS”: 'é',\t'tile-size':\u00a0'8', maps: TRUE, # why not\r\n} done"
    for encoding in ("utf-8-sig", "utf-16", "cp1252"):
        write(".", {"é/a.png": flat(RED, 8), "atlasbake.json": text.encode(encoding)})
        result = bake()
        assert (result.codes, result.layout["tileWidth"], len(result.manifest["images"])) == ([], 8, 3)


def test_every_mistake_is_reported_with_a_suggestion():
    lines = ['{"tileSise": 8,', '"layout": "gird",', '"rules": [{"match": "*", "tnit": "ff0000"}],']
    write(".", {"atlasbake.json": "\n".join([*lines, '"severities": {"bare-strp": "off", "bad-zip": "off"}}'])})
    found = diagnose("check", status=2)
    assert [(d["line"], d["column"]) for d in found] == [(1, 2), (2, 11), (3, 26), (4, 16), (4, 36)]
    assert [d["message"].split()[-1] for d in found[:4]] == ["'tileSize'?", "'grid'?", "'tint'?", "'bare-strip'?"]


def test_aliases_come_first_in_each_pack():
    write("low", {"a.png": flat(RED), "b.png": flat(RED), "b2.png": flat(RED)})
    write("top", {"a.png": flat(BLUE), "a2.png": flat(GREEN), "b.png": flat(BLUE)})
    write(
        ".",
        {"d.mccpp": "1: texture.all a, texture.top b", "atlasbake.json": {"aliases": {"a": ["a1", "a2"], "b": "b2"}}},
    )
    result = bake("d.mccpp", "-p", "low", "-p", "top")
    assert (tuple(result.tile("a")[0, 0]), tuple(result.tile("b")[0, 0])) == (GREEN, BLUE)


def test_rules():
    rules = [
        {"match": "solid", "alpha": "opaque"},
        {"match": "glassy", "alpha": "translucent"},
        {"match": ["thin"], "coverage": False},
        {"match": "low", "alphaCutoff": 0.2},
        {"match": "raw", "fill": False},
        {"match": "grey", "pack": "p", "tint": "#80ff00"},
        {"match": "grey", "pack": "other", "tint": "000000"},
        {"match": "keyed", "colorKey": "ff0000"},
        {"match": "wrapped", "edge": "wrap"},
        {"match": "fast", "animation": {"frametime": 9, "frames": [1, 0]}},
        {"match": "frozen", "animation": "none"},
    ]
    files = {f"{name}.png": holes() for name in ("plain", "solid", "glassy", "thin", "low", "raw", "wrapped")}
    files |= {"grey.png": flat((200, 200, 200, 255)), "keyed.png": flat(RED), "fast.png": noise(1, 16, 48)}
    write("p", files | {"frozen.png": noise(2, 16, 48), "frozen.png.mcmeta": {"animation": {}}})
    write(".", {"atlasbake.json": {"rules": rules}})
    result = bake("-p", "p", "--layout", "grid", "--strict")

    def drawn(name, least=128):
        return (result.tile(name, 1)[..., 3] >= least).mean()

    share = (holes()[..., 3] > 0).mean()
    assert drawn("thin") == drawn("glassy") < drawn("plain") and drawn("plain") >= share - 0.01
    assert drawn("low") == drawn("thin") and drawn("low", 51) >= share and result.textures["low"]["alphaCutoff"] == 0.2
    assert (result.tile("solid") == noise(0)).all() and (result.tile("raw") == holes()).all()
    assert result.tile("raw", 1)[..., :3].any(2).all()
    assert tuple(result.tile("grey")[0, 0]) == (100, 200, 0, 255) and not result.tile("keyed")[..., 3].any()
    assert (result.tile("wrapped", gutter=True) == np.pad(result.tile("plain"), ((2, 2), (2, 2), (0, 0)), "wrap")).all()
    assert [ticks for _, ticks in result.steps("fast")] == [9, 9] and (
        result.tile("fast") == noise(1, 16, 48)[16:32]
    ).all()
    assert "animation" not in result.textures["frozen"] and (result.tile("frozen") == noise(2, 16, 48)[:16]).all()


@pytest.mark.parametrize(
    "files",
    [
        {"data/blocks.mccpp": "1: texture.all a", "assets/textures/a.png": flat(RED)},
        {"blocks.mcpy": "1: texture.all a", "textures/a.png": flat(RED)},
        {"pack.mcmeta": "{}", "assets/minecraft/textures/block/a.png": flat(RED)},
        {"a.png": flat(RED)},
        {"resourcepacks/one/a.png": flat(RED)},
    ],
)
def test_init_then_a_bare_bake(files):
    write("game", files)
    run("init", "game")
    run("bake", cwd="game")
    assert tuple(Bake("game/out/blocks").tile("a")[0, 0]) == RED
    before = snapshot("game")
    run("init", cwd="game", status=2)
    assert snapshot("game") == before


def test_init_finds_a_zip_or_says_what_is_missing():
    assert "no textures here" in run("init", status=1).stderr
    shutil.make_archive("game/pack", "zip", write("p", {"a.png": flat(RED)}))
    run("init", "game")
    assert json.loads(Path("game/atlasbake.json").read_text())["packs"] == ["pack.zip"]
    assert codes(diagnose("check", cwd="game")) == []
