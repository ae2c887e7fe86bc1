"""--layout packed, and what the other layouts say of mixed sizes. tests/unit/gl_packed.cpp draws it."""

import json
import random

import numpy as np
import pytest
from kit import bake, codes, diagnose, noise, run, write
from PIL import Image

PACKED = ("--layout", "packed")


def mixed(seed=0, count=30):
    rng = random.Random(seed)
    sizes = [(16, 16)] * count + [(64, 64), (32, 8), (17, 17), (1, 1), (5, 14), (100, 60)]
    sizes += [(rng.randint(1, 40),) * 2 for _ in range(8)]
    pictures = {f"t{index}": noise(index, *size) for index, size in enumerate(sizes)}
    write("p", {f"{name}.png": pixels for name, pixels in pictures.items()})
    return pictures


def cells(baked):
    gutter, unit = baked.layout["gutter"], baked.layout["alignment"]
    for rect in baked.manifest["rects"]:
        width, height = (-(-(rect[side] + 2 * gutter) // unit) * unit for side in ("width", "height"))
        yield rect["page"], rect["x"] - gutter, rect["y"] - gutter, width, height


@pytest.mark.parametrize(
    "flags", ["--gutter 0", "--origin top-left", "--gutter 2", "--levels 4 --edge wrap", "--gutter 0 --max-extent 128"]
)
def test_every_frame_is_stored_exactly_in_a_cell_of_its_own(flags):
    pictures = mixed(len(flags))
    baked = bake("-p", "p", *PACKED, *flags.split(), "--strict")
    assert all(np.array_equal(baked.tile(name), pixels) for name, pixels in pictures.items())
    owners = np.zeros(baked.pages().shape[:3], int)
    for page, x, y, width, height in cells(baked):
        assert x % baked.layout["alignment"] == y % baked.layout["alignment"] == 0
        owners[page, y : y + height, x : x + width] += 1
    assert owners.max() == 1 and baked.layout["alignment"] == 1 << (baked.layout["levels"] - 1)
    assert owners[:, -1].any() and owners[:, :, -1].any(), "a page is larger than it need be"


def test_an_odd_size_costs_no_other_tile_a_level_and_is_padded_by_its_edge_rule():
    pictures = mixed()
    layers = bake("-p", "p", "--layout", "layers", stem="layers/a")
    for edge, mode in [("clamp", "edge"), ("wrap", "wrap")]:
        baked = bake("-p", "p", *PACKED, "--gutter", 0, "--edge", edge)
        assert baked.layout["levels"] == 5
        assert all(np.array_equal(baked.tile("t3", level), layers.tile("t3", level)) for level in range(5))
        page, x, y, width, height = list(cells(baked))[baked.textures["t32"]["tile"]]
        padded = np.pad(pictures["t32"], [(0, 15), (0, 15), (0, 0)], mode)
        assert np.array_equal(baked.pages()[page, y : y + height, x : x + width], padded)


def test_animation_maps_inspect_diff_and_extract():
    files = {"a.png": noise(1), "b.png": noise(2, 32, 96), "b.png.mcmeta": {"animation": {}}, "b_n.png": noise(3, 32)}
    baked = bake("-p", write("p", files | {"c.png": noise(4, 7, 9)}), *PACKED, "--maps", stem="old/a")
    assert all(
        (baked.tile(tile) == noise(2, 32, 96)[32 * n :][:32]).all() for n, (tile, _) in enumerate(baked.steps("b"))
    )
    assert (baked.tile("b", kind=".normal") == noise(3, 32)).all()
    assert "7x9" in run("inspect", "old/a.atlas", "c").stdout
    run("extract", "old/a.json", "-o", "x")
    assert Image.open("x/c.png").size == (7, 9)
    assert bake("--config", "x/atlasbake.json").manifest["contentId"] == baked.manifest["contentId"]
    bake("-p", write("p", {"c.png": noise(4, 70, 9)}), *PACKED, "--maps")
    report = json.loads(run("diff", "old/a.atlas", "out/a.atlas", "--report", "json", status=1).stdout)
    assert report["meshesValid"] == {"byTile": False, "byId": True}
    assert "c" in [texture["name"] for texture in report["textures"]["changed"]]


@pytest.mark.parametrize("encoding", ["bc7", "bc3", "astc"])
def test_no_compressed_block_is_shared(encoding):
    colors = {f"t{n}": (40 * n, 255 - 40 * n, 90, 255) for n in range(6)}
    write("p", {f"{name}.png": np.full((3 + 9 * n, 32, 4), c, np.uint8) for n, (name, c) in enumerate(colors.items())})
    layout = bake("-p", "p", *PACKED, "--gutter", 0, "--levels", 3, "--encoding", encoding).layout
    assert layout["alignment"] >> (layout["levels"] - 1) == 4
    run("extract", "out/a.atlas", *colors, "--level", 2, "-o", "x")
    assert all(
        np.abs(np.asarray(Image.open(f"x/{name}.png").convert("RGBA")) - np.array(c)).max() <= 4
        for name, c in colors.items()
    )


@pytest.mark.parametrize(
    ("limit", "code"), [("--max-tile-size 64", "tile-size-reduced"), ("--memory-budget 100KiB", "over-budget")]
)
def test_limits_halve_the_largest_first_and_say_which(limit, code):
    write("p", {"a.png": noise(1), "b.png": noise(2), "mid.png": noise(3, 64), "huge.png": noise(4, 256)})
    baked = bake("-p", "p", *PACKED, "--gutter", 0, *limit.split())
    assert [baked.tile(name).shape[0] for name in ("a", "mid", "huge")] == [16, 64, 64]
    (found,) = baked.diagnostics
    assert found["code"] == code and "huge" in found["message"] and "mid" not in found["message"]


def test_a_texture_larger_than_a_page_is_an_error_with_the_way_out():
    write("p", {"a.png": noise(1), "b.png": noise(2), "huge.png": noise(4, 256)})
    (found,) = diagnose("bake", "-p", "p", *PACKED, "--max-extent", 128, "-o", "a", status=None)
    assert (found["severity"], found["file"]) == ("error", "p/huge.png") and "--max-tile-size" in found["message"]


@pytest.mark.parametrize("stack", [["luanti"], ["pixel16", "photo256"]])
def test_real_stacks_fill_their_pages(shared, stack):
    baked = bake(*(word for pack in stack for word in ("-p", shared / "data" / pack)), *PACKED, "--gutter", 0)
    layout = baked.layout
    assert layout["tileWidth"] >> (layout["levels"] - 1) == 1
    needed = sum(width * height for *_, width, height in cells(baked))
    assert layout["pages"] * layout["pageWidth"] * layout["pageHeight"] <= 1.25 * needed


def page_share(baked):
    own = sum(rect["width"] * rect["height"] for rect in baked.manifest["rects"])
    return baked.layout["pages"] * baked.layout["pageWidth"] * baked.layout["pageHeight"] / own


@pytest.mark.parametrize("stack", [["luanti"], ["pixel16"], ["pixel16", "pbr32"], ["photo256"]])
def test_by_default_real_packs_reach_2x2_in_little_more_than_their_area(shared, stack):
    baked = bake(*(word for pack in stack for word in ("-p", shared / "data" / pack)), *PACKED)
    assert baked.layout["tileWidth"] >> (baked.layout["levels"] - 1) == 2 and page_share(baked) <= 1.35
    assert "short-chain" not in baked.codes


@pytest.mark.parametrize(
    ("flags", "gutter", "levels"),
    [
        ("", 0, 4),
        ("--encoding bc7", 0, 3),
        ("--gutter 0", 0, 5),
        ("--gutter 4", 4, 3),
        ("--levels 5", 16, 5),
        ("--edge wrap", 2, 2),
        ("--filter linear-mipmap-linear", 2, 2),
    ],
)
def test_the_chain_is_made_for_twenty_stills_and_not_for_one_animation(flags, gutter, levels):
    strip = {"strip.png": noise(99, 9, 288), "strip.png.mcmeta": {"animation": {}}}
    layout = bake("-p", write("p", {f"t{n}.png": noise(n) for n in range(20)} | strip), *PACKED, *flags.split()).layout
    assert (layout["tileWidth"], layout["gutter"], layout["levels"]) == (16, gutter, levels)


def test_the_default_chain_ends_before_its_padding_is_dear():
    baked = bake("-p", write("p", {f"t{n}.png": noise(n, 132) for n in range(48)}), *PACKED)
    assert baked.layout["levels"] == 5 and page_share(baked) <= 1.35


def test_a_packs_resolution_is_that_of_all_its_textures():
    small = {f"s{n}.png": noise(n) for n in range(5)}
    write("low", small | {"sky.png": noise(9, 128)})
    assert bake("-p", "low", "-p", write("high", small)).layout["tileWidth"] == 16


def test_the_other_layouts_name_their_costs():
    write("p", {f"t{n}.png": noise(n) for n in range(3)})
    (note,) = bake("-p", "p", "--layout", "grid").diagnostics
    assert note["code"] == "short-chain" and "--gutter 0" in note["message"]
    write("p", {f"wide{n}.png": noise(n, 16, 9) for n in range(2)} | {f"t{n}.png": noise(n) for n in range(70)})
    assert codes(diagnose("check", "-p", "p", "--tile-size", 256, "--image", "png")) == ["stretched-frame"] * 2 + [
        "tall-png"
    ]
