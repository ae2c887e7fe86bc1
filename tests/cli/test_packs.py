import os
import shutil
import struct
import subprocess
import zipfile
import zlib
from pathlib import Path

import pytest
from kit import BLUE, GREEN, RED, bake, codes, diagnose, flat, noise, run, snapshot, write
from PIL import Image

TEXTURES = "assets/minecraft/textures"


def color(result, name):
    return tuple(result.tile(name)[0, 0])


def test_minecraft_names():
    paths = ["block/stone", "blocks/old", "blocks/stone", "item/apple", "block/lone_n"]
    files = {f"{TEXTURES}/{path}.png": noise(seed) for seed, path in enumerate(paths)}
    files |= {"assets/ns/textures/block/ore.png": noise(8), "assets/ns/textures/item/gem.png": noise(9)}
    write("mc", files | {"pack.png": noise(10)})
    assert bake("-p", "mc").names == ["ns:ore", "old", "stone"]
    result = bake("-p", "mc", "--include", "*item/*")
    assert result.names == ["item/apple", "ns:item/gem", "ns:ore", "old", "stone"]
    assert result.textures["stone"]["source"]["path"] == f"{TEXTURES}/block/stone.png"


def test_luanti_names():
    files = {"a/x.png": flat(RED), "b/x.png": flat(BLUE), "a/b/y.png": flat(RED), "z/y.png": flat(GREEN)}
    files |= {"same.png": flat(RED), "a/same.png": flat(RED), "texture_pack.conf": ""}
    write("game", files | {name: flat(RED) for name in ("menu/icon.png", "_old/q.png", "screenshot.png")})
    result = bake("-p", "game")
    assert result.names == ["same", "x", "y"] and result.codes == ["duplicate-name"] * 2
    assert (color(result, "x"), color(result, "y")) == (RED, GREEN)


def test_kinds_mix_and_later_wins():
    write("plain", {"a.png": flat(RED), "b.png": flat(RED), "sub/c.png": flat(RED)})
    write("mc", {f"{TEXTURES}/block/a.png": flat(GREEN), f"{TEXTURES}/block/b.png": flat(GREEN)})
    write("lu", {"mod.conf": "", "textures/b.png": flat(BLUE)})
    write("idle", {"readme.txt": ""})
    result = bake("-p", "plain", "-p", "mc", "-p", "lu", "-p", "idle")
    assert [color(result, name) for name in ("sub/c", "a", "b")] == [RED, GREEN, BLUE]
    assert [(p["textures"], p["tiles"]) for p in result.manifest["packs"]] == [(1, 1)] * 3 + [(0, 0)]
    assert result.codes == ["empty-pack"]


def test_formats_win_in_order():
    extensions = ["PNG", "jpg", "tga", "bmp"]
    Path("p").mkdir()
    for index, extension in enumerate(extensions):
        Image.new("RGB", (16, 16), (60 * index,) * 3).save(f"p/a.{extension}")
    for index, extension in enumerate(extensions):
        assert color(bake("-p", "p"), "a") == (60 * index,) * 3 + (255,)
        Path(f"p/a.{extension}").unlink()
    assert codes(diagnose("check", "-p", "p", status=1)) == ["empty-atlas"]


@pytest.mark.parametrize(
    ("version", "wanted"), [("15", RED), ("18", GREEN), ("1.20.3", GREEN), ("46", BLUE), ("69.1", BLUE), ("70", RED)]
)
def test_overlays(version, wanted):
    entries = [
        {"directory": "one", "formats": {"min_inclusive": 18, "max_inclusive": 46}},
        {"directory": "1.21", "min_format": [34, 0], "max_format": 69},
        {"directory": "../outside", "formats": [1, 99]},
    ]
    stone = f"{TEXTURES}/block/stone.png"
    write("mc", {"pack.mcmeta": {"overlays": {"entries": entries}}, stone: flat(RED)})
    write(".", {f"mc/one/{stone}": flat(GREEN), f"mc/1.21/{stone}": flat(BLUE), f"outside/{stone}": noise(1)})
    result = bake("-p", "mc", "--pack-format", version)
    assert color(result, "stone") == wanted and result.codes == ["unsafe-path"]
    assert color(bake("-p", "mc"), "stone") == RED


def test_filters_hide_lower_packs_only():
    write("low", {f"{TEXTURES}/block/{name}.png": flat(RED) for name in ("oak_log", "a" * 60, "stone")})
    block = [{"namespace": "minecraft", "path": "block/.*_log"}, {"path": "(a*)*b$"}, {"path": "("}]
    block.append({"path": "a{1" + "0" * 40 + "}"})
    write("top", {"pack.mcmeta": {"filter": {"block": block}}, f"{TEXTURES}/block/ash_log.png": flat(BLUE)})
    result = bake("-p", "low", "-p", "top")
    assert result.names == ["a" * 60, "ash_log", "stone"] and result.codes == ["bad-pack-metadata"] * 2


def small_pack():
    files = {"stone.png": noise(1), "wood/café.png": noise(2), "w.png": noise(3, 16, 32)}
    return snapshot(write("pack", files | {"w.png.mcmeta": {"animation": {}}}))


def zip_up(files, method=zipfile.ZIP_DEFLATED, comment=b""):
    with zipfile.ZipFile("pack.zip", "w", method) as archive:
        archive.comment = comment
        for name, content in files.items():
            archive.writestr(name, content)
    return Path("pack.zip")


def rewrite(path, change):
    path.write_bytes(change(path.read_bytes()))


LITTER = {"__MACOSX/._stone.png": b"x", "Thumbs.db": b"x", ".DS_Store": b"x", "a.xcf": b"x"}
ZIPPERS = {
    "stored": lambda files: zip_up(files, zipfile.ZIP_STORED),
    "reversed, with litter": lambda files: zip_up(LITTER | dict(reversed(files.items()))),
    "wrapper": lambda files: zip_up({f"My Pack v2/{name}": data for name, data in files.items()} | LITTER),
    "backslashes": lambda files: zip_up({".\\" + name.replace("/", "\\"): data for name, data in files.items()}),
    "comment": lambda files: zip_up(files, comment=b"PK\5\6" + bytes(30)),
    "prefix": lambda files: rewrite(zip_up(files), lambda data: b"#!/bin/sh\n" + data),
    "cp437": lambda files: rewrite(
        zip_up({name.replace("é", "~"): data for name, data in files.items()}), lambda z: z.replace(b"caf~", b"caf\x82")
    ),
    "zip64": lambda _: subprocess.run(["zip", "-qr", "-fz", "../pack.zip", "."], cwd="pack", check=True),
    "streamed": lambda _: Path("pack.zip").write_bytes(subprocess.check_output(["zip", "-qr", "-", "pack"])),
}


@pytest.mark.parametrize("zipper", ZIPPERS)
def test_zips_as_people_make_them(zipper):
    ZIPPERS[zipper](small_pack())
    shutil.copy("pack.zip", "pack.jar")
    for name in ("pack", "pack.zip", "pack.jar"):
        assert bake("-p", name, stem=f"out-{name}/a").codes == []
    assert snapshot("out-pack") == snapshot("out-pack.zip") == snapshot("out-pack.jar")


def patch_directory(data, offset, value):
    at = data.index(b"PK\1\2") + offset
    return data[:at] + value + data[at + len(value) :]


@pytest.mark.parametrize(
    ("change", "code", "words"),
    [
        (lambda z: b"", "bad-zip", "empty"),
        (lambda z: z[:-30], "bad-zip", "cut off"),
        (lambda z: b"Rar!\x1a\x07", "bad-zip", "RAR"),
        (lambda z: b"version https://git-lfs.github.com/spec/v1\n", "bad-zip", "LFS"),
        (lambda z: patch_directory(z, 8, b"\1"), "bad-zip", "encrypted"),
        (lambda z: patch_directory(z, 10, b"\x0e"), "bad-image", "LZMA"),
        (lambda z: patch_directory(z, 16, b"oops"), "bad-image", "damaged"),
        (lambda z: patch_directory(z, 24, struct.pack("<I", 200 << 20)), "bad-image", "damaged"),
        (lambda z: patch_directory(z, 24, struct.pack("<I", 3 << 30)), "bad-image", "limit"),
    ],
)
def test_broken_zips(change, code, words):
    rewrite(zip_up({"stone.png": small_pack()["stone.png"]}), change)
    (found,) = diagnose("check", "-p", "pack.zip", status=1)
    assert found["code"] == code and words in found["message"] and found["file"].startswith("pack.zip")


def test_zip_entries_cannot_lead_outside():
    stone = small_pack()["stone.png"]
    link = zipfile.ZipInfo("link.png")
    link.external_attr = 0o120777 << 16
    zip_up({"a.png": stone, "../b.png": stone, "/c.png": stone, "C:\\d.png": stone, link: "pack/stone.png"})
    result = bake("-p", "pack.zip")
    assert result.names == ["a"] and result.codes == ["unsafe-path"] * 4


def test_links_are_followed_without_looping():
    write(".", {"store/a.png": flat(RED), "store/more/b.png": flat(BLUE), "p/x/.keep": "", "p/y/.keep": ""})
    links = {"a.png": "../store/a.png", "sub": "../store/more", "self": ".", "up": "..", "x/y": "../y", "y/x": "../x"}
    for name, target in links.items():
        os.symlink(target, f"p/{name}")
    assert bake("-p", "p").names == ["a", "sub/b"]
    os.symlink("nowhere", "p/dangling.png")
    os.mkfifo("p/pipe.png")
    assert codes(diagnose("check", "-p", "p", status=1)) == ["bad-image"] * 2


def test_files_on_either_side_of_the_first_read_are_read_whole():
    png = snapshot(write("whole", {"a.png": noise(1)}))["a.png"]
    files = {}
    for size in (4095, 4096, 4097):
        padding = b"tEXt" + b"x\0".ljust(size - len(png) - 12, b"x")
        chunk = (len(padding) - 4).to_bytes(4, "big") + padding + zlib.crc32(padding).to_bytes(4, "big")
        files[f"{size}.png"] = png[:33] + chunk + png[33:]
    run("bake", "-p", write("padded", files), "--strict", "-o", "padded-out/a")
    run("bake", "-p", "whole", "-o", "whole-out/a")
    assert snapshot("padded-out")["a.ktx2"] == snapshot("whole-out")["a.ktx2"]


def test_lenient_falls_to_the_next_pack_then_the_placeholder():
    cut = snapshot(write("whole", {"a.png": noise(1, 64)}))["a.png"][:5000]
    write("low", {"a.png": flat(RED), "b.png": flat(GREEN)})
    write("top", {"a.png": cut, "b.png": noise(2), "b.png.mcmeta": "{", "c.png": ""})
    write(".", {"b.mccpp": "".join(f"{i}: texture.all {name}\n" for i, name in enumerate("abcd"))})
    arguments = ("b.mccpp", "-p", "low", "-p", "top")
    errors = [d for d in diagnose("bake", *arguments, "-o", "out/a", status=1) if d["severity"] == "error"]
    result = bake(*arguments, "--lenient")
    assert result.codes == codes(errors) == ["bad-image", "bad-image", "bad-metadata", "missing-texture"]
    assert (color(result, "a"), color(result, "b"), result.layout["tileWidth"]) == (RED, GREEN, 16)
    assert result.textures["c"]["tile"] == result.textures["d"]["tile"] == 0
    assert len(result.manifest["problems"]) == 4


def test_outputs_are_neither_read_back_nor_put_over_inputs():
    write("p", {"a.png": flat(RED), "art.mip0.png": flat(BLUE)})
    write(".", {"b.json": "1: texture.all a"})
    for _ in range(2):
        result = bake("-p", "p", "--image", "png", "--animation-map", stem="p/atlas")
        assert result.names == ["a", "art.mip0"]
    before = snapshot(".")
    for extra in (
        ["p/art", "--image", "png"],
        ["b", "b.json"],
        ["atlasbake"],
        ["x", "--header", "p/a.png"],
        ["x", "--lock", "x.json"],
    ):
        assert "would-overwrite" in codes(diagnose("bake", "-p", "p", "-o", *extra, status=2))
    assert snapshot(".") == before


def test_metadata_of_a_losing_file_is_not_used():
    sheet = {f"{TEXTURES}/blocks/a.png": noise(1, 32), f"{TEXTURES}/blocks/a.png.mcmeta": {"animation": {"width": 16}}}
    write("mc", sheet | {f"{TEXTURES}/block/a.png": noise(2, 32)})
    assert (bake("-p", "mc").tile("a") == noise(2, 32)).all()


def test_a_model_reference_finds_every_kind_of_pack():
    write(".", {f"mc/{TEXTURES}/block/a.png": flat(RED), "plain/a.png": flat(BLUE), "d": "1: texture.all block/a"})
    assert color(bake("d", "-p", "mc", "-p", "plain"), "block/a") == BLUE


def test_folders_that_only_look_like_something_else():
    write("game", {"assets/textures/a.png": flat(RED), "assets/models/textures/cow.png": flat(RED)})
    write("lu", {"game.conf": "", "mods/menu/textures/screenshot_camera.png": flat(RED)})
    assert bake("-p", "game", "-p", "lu", "--exclude", "b.png").names == ["a", "screenshot_camera"]


def test_a_face_is_not_also_a_map():
    write(".", {"p/door.png": flat(RED), "p/door_n.png": flat(BLUE), "d": "1: texture.all door, texture.north door_n"})
    assert (bake("d", "-p", "p", "--maps").tile("door", kind=".normal") == (127, 127, 255, 255)).all()


def test_side_outputs_replace_nothing_else():
    write("p", {"a.png": flat(RED)})
    bake("-p", "p", "--lock", "ids.lock")
    Path("out/a.html").mkdir()
    before = snapshot(".")
    run("check", "-p", "p", "--lock", "ids.lock", "--write-baseline", "ids.lock", status=2)
    run("preview", "out/a.atlas", "-o", "p/a.png", status=2)
    run("diff", "out/a.atlas", "out/a.atlas", "--html", "ids.lock", status=2)
    run("bake", "-p", "p", "-o", "out/a", "--tile-size", 4, "--preview", status=3)
    assert snapshot(".") == before
