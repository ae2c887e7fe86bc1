"""Which file a name means in Luanti's games and packs."""

import kit
from kit import BLUE, GREEN, RED, flat


def sources(bake):
    return {name: bake.textures[name]["source"]["path"] for name in bake.names}


def test_a_games_own_textures_beat_its_mods_and_a_mod_those_it_depends_on():
    files = {
        "game.conf": "",
        "textures/deep/own.png": flat(RED),
        "mods/a/mod.conf": "name = base\n",
        "mods/a/textures/own.png": flat(BLUE),
        "mods/a/textures/x.png": flat(BLUE),
        "mods/a/doc/figure.png": flat(BLUE),
        "mods/pack/modpack.conf": "",
        "mods/pack/m/depends.txt": "base?\n",
        "mods/pack/m/init.lua": "",
        "mods/pack/z/mod.conf": "depends = other, m\n",
        "mods/pack/z/textures/deep/x.png": flat(GREEN),
        "mods/pack/z/models/skin.png": flat(GREEN),
        "doc/plan.png": flat(RED),
    }
    bake = kit.bake("-p", kit.write("game", files))
    assert bake.codes == []
    assert sources(bake) == {
        "own": "textures/deep/own.png",
        "skin": "mods/pack/z/models/skin.png",
        "x": "mods/pack/z/textures/deep/x.png",
    }


def test_a_pack_without_a_conf_overrides_a_game_and_folder_comes_before_extension():
    kit.write("game", {"game.conf": "", "mods/a/textures/x.png": flat(RED), "mods/a/textures/y.png": flat(RED)})
    kit.write("pack", {"a/x.png": flat(BLUE), "a/y.tga": flat(GREEN), "a/deep/y.png": flat(BLUE), "b/z.png": flat(RED)})
    assert sources(kit.bake("-p", "game", "-p", "pack")) == {"x": "a/x.png", "y": "a/y.tga", "b/z": "b/z.png"}
    kit.write(".", {"b.mccpp": "1: texture.all a/x\n", "pack/texture_pack.conf.txt": ""})
    assert (kit.bake("b.mccpp", "-p", "game", "-p", "pack").tile("a/x") == BLUE).all()
    kit.write("pack", {"texture_pack.conf": ""})
    assert sources(kit.bake("-p", "pack"))["y"] == "a/y.tga"


def test_overrides_apply_by_key_and_move_no_id():
    lines = "# note\r\nd:dirt top,front a.png^[invert:r\r\nd:gone all a.png\r\nd:dirt inventory a.png\r\nd:dirt\r\n"
    files = {"texture_pack.conf": "", "a.png": flat(RED), "b.png": flat(BLUE), "override.txt": lines}
    kit.write(".", {"b.mccpp": '1 d:dirt "Dirt" cube b\n2 d:sand "Sand" cube a\n'})
    bake = kit.bake("b.mccpp", "-p", kit.write("p", files))
    assert bake.names == ["b", "a", "a.png^[invert:r"]
    assert {face for face, name in bake.faces(1).items() if name != "b"} == {"top", "south"}
    assert [(one["code"], one["line"]) for one in bake.diagnostics] == [("idle-override", 3), ("idle-override", 5)]


def test_the_example_config_puts_a_luanti_game_on_the_classic_blocks(shared):
    config, data = kit.ROOT / "examples/classic-to-luanti.json", shared / "data"
    bake = kit.bake(data / "classic/data/blocks.mccpp", "-p", data / "luanti", "--config", config)
    dressed = [name for name in bake.names if bake.textures[name]["source"]["pack"] == 1]
    assert len(dressed) >= 60 and {"grass_side", "coal_ore", "water"} <= set(dressed) and bake.codes == []
