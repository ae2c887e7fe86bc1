"""Cutouts as they recede, and --binary-cutouts."""

import itertools
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from kit import bake, noise, run, write

FILTERS = ["nearest-mipmap-nearest", "nearest-mipmap-linear", "linear-mipmap-linear"]


def window(side=16):
    pixels = noise(1, side)
    pixels[1:-1, 1:-1, 3] = 0
    return pixels


@pytest.mark.parametrize(("name", "most_error"), [(FILTERS[1], 0.055), (FILTERS[2], 0.045)])
@pytest.mark.parametrize("pack", ["pixel16", "pbr32", "luanti"])
def test_an_independent_sampler_finds_them_whole(shared, pack, name, most_error):
    assert bake("-p", shared / "data" / pack, "--layout", "layers", "--filter", name).layout["filter"] == name
    said = subprocess.check_output(
        [sys.executable, "-B", shared / "tools/distance.py", "out/a.json", "--peers"], text=True
    )
    rows = re.findall(name.upper().replace("-", "_") + r" +thin +(\d+) +fat +(\d+) +error (\S+)", said)
    (thin, fat, error), *peers = [tuple(map(float, row)) for row in rows]
    assert len(peers) == 2 and all(thin <= peer[0] and error <= peer[2] for peer in peers)
    if pack == "pixel16":
        assert thin <= 1 and fat <= 4 and error <= most_error


def test_a_frame_is_drawn_between_levels_by_default():
    def halfway(result):
        near, far = (result.tile("a", level)[..., 3].astype(int) for level in (1, 2))
        return (near + far.repeat(2, 0).repeat(2, 1) >= 256).mean() / (60 / 256)

    write("p", {"a.png": window()})
    assert halfway(bake("-p", "p", "--filter", FILTERS[0])) < 0.9 < halfway(bake("-p", "p")) < 1.25


@pytest.mark.parametrize("flags", ["--layout layers", "--layout packed", "--layout layers --binary-cutouts"])
def test_what_level_0_draws_is_drawn_at_every_distance_down_to_2x2(flags):
    random = np.random.default_rng(1)
    files = {f"t{seed}.png": noise(seed) for seed in range(60)}
    for count, pixels in enumerate(files.values(), 1):
        pixels[..., 3] *= random.permutation(256).reshape(16, 16) < count
    result = bake("-p", write("p", files), *flags.split())
    for name in result.names:
        alphas = [result.tile(name, level)[..., 3].astype(int) for level in range(4)]
        assert 1 <= (alphas[3] >= 128).sum() <= 2, name
        for near, far in itertools.pairwise(alphas):
            for share in (np.arange(8) + 0.5) / 8:
                assert (near * (1 - share) + far.repeat(2, 0).repeat(2, 1) * share >= 127.5).any(), name


@pytest.mark.parametrize("name", FILTERS)
def test_every_layout_has_the_same_tiles(name):
    write("p", {"a.png": window(), "b.png": noise(2, opaque=False) | np.where(noise(3) > 99, 255, 0).astype(np.uint8)})
    layers = bake("-p", "p", "--filter", name, stem="out/layers")
    grid = bake("-p", "p", "--filter", name, "--layout", "grid", "--origin", "top-left", "--levels", 3)
    assert all((layers.tile(tile, level) == grid.tile(tile, level)).all() for tile in "ab" for level in range(3))


def test_images_of_another_method_are_not_taken_for_this_one():
    write("p", {"a.png": window()})
    ways = [["--filter", name] for name in FILTERS] + [["--binary-cutouts"]]
    assert len({bake("-p", "p", *way).manifest["contentId"] for way in ways}) == 4


@pytest.mark.parametrize("name", FILTERS)
@pytest.mark.parametrize("size", ["16", "12", "12x20"])
def test_binary_cutouts_have_two_alphas_at_every_level(name, size):
    soft = window()
    soft[1, 1:-1, 3] = np.arange(14) * 18
    write("p", {"a.png": soft, "water.png": noise(2) // 2})
    result = bake("-p", "p", "--binary-cutouts", "--filter", name, "--tile-size", size)
    assert result.textures["a"]["binaryCutouts"] and (result.tile("water")[..., 3] == 127).all()
    for level in range(result.layout["levels"]):
        assert np.isin(result.tile("a", level)[..., 3], [0, 255]).all()
    assert result.tile("a", 1)[..., 3].any() and not result.tile("a", 1)[2:-2, 2:-2, 3].any()
    if size == "16":
        assert ((result.tile("a")[..., 3] == 255) == (soft[..., 3] >= 128)).all()


def test_a_rule_makes_one_twin_binary_and_extract_keeps_it():
    rules = [{"match": "a", "binaryCutouts": True}]
    write(".", {"p/a.png": window(), "p/b.png": window(), "c.json": {"rules": rules, "filter": FILTERS[2]}})
    result = bake("-p", "p", "--config", "c.json")
    assert [np.isin(result.tile(name, 2)[..., 3], [0, 255]).all() for name in "ab"] == [True, False]
    run("extract", "out/a.atlas", "-o", "x")
    bake("--config", "x/atlasbake.json", stem="again/a")
    assert Path("again/a.ktx2").read_bytes() == Path("out/a.ktx2").read_bytes()


def test_a_cutoff_of_0_points_to_binary_cutouts():
    assert (
        "--binary-cutouts" in run("check", "-p", write("p", {"a.png": window()}), "--alpha-cutoff", 0, status=2).stderr
    )


def test_the_games_mip_hints_are_mentioned_once():
    hints = [{"mipmap_strategy": "dark_cutout", "alpha_cutoff_bias": 0.1}, {"alpha_cutoff_bias": 0.1}]
    for name, hint in zip("ab", hints, strict=True):
        write("p", {f"{name}.png": window(), f"{name}.png.mcmeta": {"texture": hint}})
    assert bake("-p", "p", "--strict").codes == ["mip-hint"]
