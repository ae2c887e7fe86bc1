import hashlib
import os
import pty
import subprocess
import sys
from pathlib import Path

import kit
import mods
import numpy as np
import pytest
from kit import BLUE, GREEN, RED, flat, noise
from PIL import Image

WHITE = (255, 255, 255, 255)


def assets(files):
    return kit.write("mod/assets/m", files)


def flat_item(texture):
    return {"parent": "item/generated", "textures": {"layer0": texture}}


def cube(texture):
    return {"parent": "block/cube_all", "textures": {"all": texture}}


@pytest.fixture
def mod():
    kit.write("mod", mods.java_mod())
    lamp = {"lit=false": {"model": "m:block/off"}, "lit=true": {"model": "m:block/on"}}
    assets(
        {
            "blockstates/lamp.json": {"variants": lamp},
            "models/block/off.json": cube("m:block/off"),
            "models/block/on.json": cube("m:block/on"),
            "models/item/lamp.json": {"parent": "m:block/off"},
            "textures/block/off.png": flat(WHITE),
            "textures/block/on.png": flat(RED),
        }
    )


def draw(*options, status=0):
    return kit.diagnose("icons", "-p", "mod", "-o", "icons", *options, status=status)


def written():
    return sorted(kit.snapshot("icons"))


def icon(name):
    return np.asarray(Image.open(f"icons/{name}.png").convert("RGBA"))


def top_left_right(pixels):
    side = len(pixels)
    return [tuple(pixels[side * y // 8, side * x // 8]) for x, y in [(4, 2), (2, 5), (6, 5)]]


def test_a_mod_alone_gets_an_icon_of_each_item_and_each_block_without_one(mod):
    assert draw() == []
    assert written() == ["m/gem.png", "m/lamp.png", "m/ore.png", "m/post.png"]
    assert top_left_right(icon("m/lamp")) == [(grey, grey, grey, 255) for grey in (252, 164, 101)]
    assert icon("m/lamp").shape == (64, 64, 4) and icon("m/lamp")[0, 0, 3] == 0
    assert "Drew 4 icons of 64x64 into icons (4 unchanged)" in kit.run("icons", "-p", "mod", "-o", "icons").stdout


@pytest.mark.parametrize("size", [16, 32, 1024])
def test_a_flat_item_is_its_first_frame_with_even_texels(mod, size):
    strip = np.concatenate([noise(4), noise(5)])
    assets({"textures/item/gem.png": strip, "textures/item/gem.png.mcmeta": {"animation": {"frames": [1, 0]}}})
    draw("--size", size, "--only", "m:gem")
    assert (icon("m/gem") == noise(5).repeat(size // 16, 0).repeat(size // 16, 1)).all()


def test_a_texture_is_drawn_at_its_own_size(mod):
    assets({"textures/item/gem.png": noise(4, 64)})
    draw()
    assert (icon("m/gem") == noise(4, 64)).all()


def test_an_item_takes_its_tint(mod):
    model = {"type": "model", "model": "m:item/gem", "tints": [{"type": "constant", "value": 0x804020}]}
    assets({"items/gem.json": {"model": model}, "textures/item/gem.png": flat(WHITE)})
    kit.write("mod", mods.pack_metadata(46))
    draw()
    assert (icon("m/gem") == (0x80, 0x40, 0x20, 255)).all()


def test_only_takes_keys_globs_and_states(mod):
    draw("--only", "gem", "--only", "m:[op]*", "--only", "m:lamp[lit=true]", "--only", "l*[]")
    assert written() == ["m/gem.png", "m/lamp[].png", "m/lamp[lit=true].png", "m/ore.png", "m/post.png"]
    assert [top_left_right(icon(f"m/lamp[{state}]"))[0] for state in ("", "lit=true")] == [
        (252, 252, 252, 255),
        (252, 0, 0, 255),
    ]
    assert "'m:lamp[lit=maybe]' has no icon" in draw("--only", "m:lamp[lit=maybe]")[0]["message"]


@pytest.mark.parametrize(
    ("options", "advice"),
    [(["--only", "m:lump"], "did you mean 'm:lamp'"), (["--size", 1025], "1024"), (["--size", 0], "1024")],
)
def test_a_wrong_key_or_size_writes_nothing(mod, options, advice):
    assert advice in draw(*options, status=2)[0]["message"]
    assert not Path("icons").exists()


def test_what_cannot_be_drawn_is_named_and_the_rest_is_written(mod):
    assets({"models/item/wand.json": {"parent": "builtin/entity"}, "models/item/lost.json": flat_item("m:item/no")})
    named = sorted(d["message"] for d in draw() if d["code"] == "no-icon")
    assert [message.split(",")[0] for message in named] == [f"the item 'm:{n}' has no icon" for n in ("lost", "wand")]
    assert len(written()) == 4

    assets({"textures/item/gem.png": b"broken"})
    found = kit.diagnose("icons", "-p", "mod", "-o", "second", status=1)
    assert "bad-image" in kit.codes(found) and any("'m:gem' has no icon" in d["message"] for d in found)
    assert len(kit.snapshot("second")) == 3


def test_the_games_air_is_clear_and_its_light_is_at_full_level():
    def shown(name):
        return {"type": "model", "model": f"item/{name}"}

    cases = [{"when": "15", "model": shown("bright")}]
    light = {"type": "select", "property": "block_state", "block_state_property": "level", "cases": cases}
    files = {
        "items/air.json": {"model": shown("air")},
        "items/light.json": {"model": light | {"fallback": shown("air")}},
        "models/item/air.json": {},
        "models/item/bright.json": flat_item("item/bright"),
        "textures/item/bright.png": flat(RED),
    }
    kit.write("mod/assets/minecraft", files)
    assert draw() == []
    assert not icon("minecraft/air").any() and (icon("minecraft/light") == RED).all()


def test_an_old_spawn_egg_has_the_colours_that_the_games_code_gives_it():
    spots = flat(WHITE)
    spots[8:] = 0
    egg = {"parent": "item/generated", "textures": {"layer0": "item/egg", "layer1": "item/spots"}}
    files = {
        "models/item/pig_spawn_egg.json": egg,
        "textures/item/egg.png": flat(WHITE),
        "textures/item/spots.png": spots,
    }
    kit.write("mod/assets/minecraft", files)
    draw()
    assert [icon("minecraft/pig_spawn_egg")[y, 0].tobytes().hex() for y in (0, 63)] == ["db635fff", "f0a5a2ff"]


def test_watching_redraws_the_icons(mod):
    with subprocess.Popen(
        [kit.BAKER, "bake", "-p", "mod", "--icons", "8", "-o", "a", "--watch"],
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    ) as baker:
        try:
            next(line for line in baker.stdout if "Watching" in line)
            Path("red.png").write_bytes(Path("mod/assets/m/textures/block/on.png").read_bytes())
            Path("red.png").replace("mod/assets/m/textures/item/gem.png")
            next(line for line in baker.stdout if "a.icons.atlas" in line)
        finally:
            baker.terminate()
    assert (kit.Bake("a.icons").tile("m:gem") == RED).all()


def test_a_block_that_is_too_large_is_shrunk_to_fit(mod):
    assets({"models/block/pillar.json": {"elements": [mods.box([6, -16, 6], [10, 32, 10], "#wood")]}})
    draw()
    widths = (icon("m/post")[..., 3] != 0).sum(axis=1)
    assert 0 < max(widths[:2]) < widths[32] > max(widths[-2:]) > 0


def test_a_definitions_blocks_are_drawn_and_no_key_leaves_the_folder():
    keys = ["../up", "/root", "a:../../b", "CON", "Rock", "rock", "rock", "mod:sign", "mod:sign_n"]
    lines = [f'{number} "{key}" "Name" cube a' for number, key in enumerate(keys, 1)]
    lines += ['20: name "Tall Grass", texture.all a, texture.top b', "21: texture.all a, model models.mine"]
    kit.write(".", {"blocks.txt": "\n".join(lines), "pack/a.png": flat(BLUE), "pack/b.png": flat(GREEN)})
    before = kit.snapshot(".")
    done = kit.run("icons", "blocks.txt", "-p", "pack", "-o", "icons/")
    assert {name for name in kit.snapshot(".") if not name.startswith("icons/")} == set(before)
    assert len({name.lower() for name in written()}) == len(keys) + 1
    assert {"mod/sign.png", "mod/sign_n.png", "Rock.png"} <= set(written())
    assert "for '../up'" in done.stdout and "the block '21' has no icon" in done.stderr
    assert top_left_right(icon("Tall Grass"))[:2] == [(0, 252, 0, 255), (0, 0, 164, 255)]


def test_a_link_does_not_lead_icons_out_of_the_folder(mod):
    for folder in ("icons", "elsewhere"):
        Path(folder).mkdir()
    Path("icons/m").symlink_to("../elsewhere")
    assert kit.codes(draw(status=2)) == ["would-overwrite"]
    assert kit.snapshot("elsewhere") == {}


def test_a_configs_inputs_count_and_its_outputs_do_not(mod):
    kit.write(".", {"atlasbake.json": {"packs": ["mod"], "output": "out/a", "lock": "ids.lock", "size": 8}})
    kit.run("icons", "-o", "icons")
    assert icon("m/gem").shape == (8, 8, 4)
    assert {path.name for path in Path().iterdir()} == {"atlasbake.json", "mod", "icons"}


def test_the_pixels_are_the_same_on_every_machine_and_with_any_threads():
    def texture(seed):
        values = (np.arange(16 * 16 * 4) * seed) ** 2 % 251
        return values.astype(np.uint8).reshape(16, 16, 4)

    lines = [f"{id}: texture.all a, texture.top b, model {model}" for id, model in enumerate(["stairs", "cross"], 1)]
    kit.write(".", {"blocks.txt": "\n".join(lines), "pack/a.png": texture(3), "pack/b.png": texture(7)})
    for jobs in (1, 4):
        kit.run("icons", "blocks.txt", "-p", "pack", "-o", "icons", "--size", 45, "-j", jobs)
        assert hashlib.sha256(icon("1").tobytes() + icon("2").tobytes()).hexdigest()[:16] == "f697a390ecb6c5a0"


def test_a_bake_of_icons_holds_the_same_pictures_by_key(mod):
    draw("--size", 24)
    kit.bake("-p", "mod", "--items", stem="plain/a")
    kit.bake("-p", "mod", "--icons", 24)
    assert kit.snapshot("plain").items() <= kit.snapshot("out").items()
    icons = kit.Bake("out/a.icons")
    assert icons.names == ["m:gem", "m:lamp", "m:ore", "m:post"]
    for key in icons.names:
        expected = icon(key.replace(":", "/"))
        visible = expected[..., 3] != 0
        assert (icons.tile(key)[visible] == expected[visible]).all() and not icons.tile(key)[~visible, 3].any()
    assert "m:lamp" in kit.run("inspect", "out/a.icons.atlas", "m:lamp").stdout
    assert kit.run("bake", "-p", "mod", "--icons", 8, "-o", "b", "--list-images").stdout == "b.ktx2\nb.icons.ktx2\n"


def many_blocks(count):
    lines = "\n".join(f"{number}: texture.all a" for number in range(1, count + 1))
    kit.write(".", {"blocks.txt": lines, "pack/a.png": flat(RED)})
    return ["blocks.txt", "-p", "pack"]


def test_a_bake_refuses_more_icons_than_it_can_hold():
    assert kit.codes(kit.diagnose("bake", *many_blocks(257), "--icons", 1024, "-o", "a", status=1)) == [
        "limit-exceeded"
    ]


@pytest.mark.address_limit
def test_memory_does_not_grow_with_the_icons():
    def peak(count):
        """A small parent starts it, since a child's peak begins at its parent's size."""
        script = "import resource as r, subprocess as s, sys; s.run(sys.argv[1:], check=True); "
        script += "print(r.getrusage(r.RUSAGE_CHILDREN).ru_maxrss)"
        line = [kit.BAKER, "icons", *many_blocks(count), "-o", "icons", "--size", "512", "-j", "2", "-q"]
        return int(subprocess.check_output([sys.executable, "-S", "-c", script, *line]))

    assert peak(100) < 1.5 * peak(10)


def test_long_work_shows_a_bar_on_a_terminal():
    ours, theirs = pty.openpty()
    line = [kit.BAKER, "icons", *many_blocks(2000), "-o", "icons", "--size", "1024", "-j", "1"]
    with subprocess.Popen(line, stderr=theirs, stdout=subprocess.DEVNULL) as baker:
        os.close(theirs)
        shown = b""
        while b"%" not in shown:
            shown += os.read(ours, 100)
        baker.terminate()
    os.close(ours)
    assert b"drawing [" in shown


@pytest.mark.parametrize("command", [["icons", "-o", "icons"], ["bake", "--icons", "16", "-o", "out/a"]])
def test_an_icon_that_comes_out_clear_is_named_and_fails_nothing(mod, command):
    assets({"models/item/ghost.json": flat_item("m:item/ghost"), "textures/item/ghost.png": flat((0, 0, 0, 0))})
    told = kit.run(*command, "-p", "mod", "--strict").stderr
    assert told.count("has a clear icon") == 1 and "note: the item 'm:ghost' has a clear icon" in told
