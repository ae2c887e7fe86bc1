"""Inputs that are easy to take for something else."""

import zipfile
from pathlib import Path

import numpy as np
import pytest
from kit import BLUE, RED, bake, diagnose, flat, noise, snapshot, write
from PIL import Image

BLOCK = "assets/minecraft/textures/block"


@pytest.mark.parametrize(
    ("case", "arguments", "picture", "warning"),
    [
        ("bmp-old-header", ["pack"], "picture", None),
        ("bmp-index-past-palette", ["pack"], None, "image-flaw"),
        ("png-index-past-palette", ["pack"], None, "image-flaw"),
        ("tga-16-bit-alpha", ["pack"], "holes", None),
        ("tga-unused-alpha", ["pack"], "picture", None),
        ("tga-right-to-left", ["pack"], "picture", None),
        ("jpeg-turned", ["pack"], None, "turned-image"),
        ("zip-wrapper-in-gbk", ["pack.zip"], "picture", None),
        ("description-over-two-lines", ["pack", "--pack-format", 46], "picture", None),
        ("other-case-over-lower-pack", ["low", "-p", "high"], None, "missed-override"),
    ],
)
def test_the_shared_cases(shared, case, arguments, picture, warning):
    for entry in (shared / "cases" / case).iterdir():
        Path(entry.name).symlink_to(entry)
    result = bake("-p", *arguments)
    assert [d["code"] for d in result.diagnostics if d["severity"] != "note"] == ([warning] if warning else [])
    if picture:
        expected = np.asarray(Image.open(shared / "cases" / f"{picture}.png").convert("RGBA")).astype(int)
        difference = np.abs(result.tile("stone") - expected)
        assert (
            difference[expected[..., 3] > 0].max() <= (7 if picture == "holes" else 0) and not difference[..., 3].any()
        )


@pytest.mark.parametrize(("gap", "kind"), [(2, "cutout"), (15, "cutout"), (16, "translucent")])
def test_nearly_clear_gaps_are_gaps(gap, kind):
    pixels = noise(1)
    pixels[::2, :, 3] = gap
    result = bake("-p", write("p", {"a.png": pixels}))
    assert result.textures["a"]["alpha"] == kind and (result.tile("a") == pixels).all()


def test_a_wrapper_whose_encoding_holds_a_backslash():
    with zipfile.ZipFile("p.zip", "w") as archive:
        archive.writestr("XY/stone.png", snapshot(write("p", {"a.png": flat(RED)}))["a.png"])
    Path("p.zip").write_bytes(Path("p.zip").read_bytes().replace(b"XY/", "誠/".encode("gbk")))
    assert bake("-p", "p.zip").names == ["stone"]


def test_a_line_break_in_a_description_loses_no_overlay():
    metadata = '{"pack": {"description": "a\nb"}, "overlays": {"entries": [{"formats": 46, "directory": "new"}]}}'
    write("p", {"pack.mcmeta": metadata, f"{BLOCK}/a.png": flat(RED), f"new/{BLOCK}/a.png": flat(BLUE)})
    assert (bake("-p", "p", "--pack-format", 46).tile("a") == BLUE).all()


def test_an_overlay_without_its_folder_is_named():
    metadata = {"overlays": {"entries": [{"formats": 46, "directory": " new"}]}}
    write("p", {"pack.mcmeta": metadata, f"{BLOCK}/a.png": flat(RED), f"new/{BLOCK}/a.png": flat(BLUE)})
    assert bake("-p", "p", "--pack-format", 46, "--strict").codes == ["missing-overlay"]


def test_an_override_in_another_case_is_named():
    write(".", {"low/stone.png": flat(RED), "high/Stone.png": flat(BLUE), "d": "1: texture.all stone"})
    for definition in ([], ["d"]):
        (found,) = [
            d for d in diagnose("check", *definition, "-p", "low", "-p", "high") if d["code"] == "missed-override"
        ]
        assert (found["severity"], found["file"]) == ("warning", "high/Stone.png")


def test_a_glob_keeps_its_folder_and_namespace():
    files = [f"{BLOCK}/a", f"{BLOCK}/b", "assets/minecraft/textures/item/c", "assets/mod/textures/block/d"]
    write(".", {"d": "1: texture.all a"} | {f"p/{name}.png": noise(seed) for seed, name in enumerate(files)})
    for glob, names in [
        ("minecraft:block/*", ["a", "b"]),
        ("mod:block/*", ["a", "mod:d"]),
        ("item/*", ["a", "item/c"]),
    ]:
        assert bake("d", "-p", "p", "--include", glob).names == names


@pytest.mark.parametrize("spelling", ["stone", "block/stone", "minecraft:block/stone"])
def test_a_rule_reaches_each_name_of_its_file(spelling):
    write(".", {f"p/{BLOCK}/stone.png": noise(1), "d": "1: texture.all stone\n2: texture.all block/stone"})
    write(".", {"atlasbake.json": {"rules": [{"match": spelling, "edge": "wrap"}]}})
    result = bake("d", "-p", "p")
    assert result.codes == [] and sorted(result.names) == ["block/stone", "stone"]
    assert [result.textures[name]["edge"] for name in result.names] == ["wrap"] * 2


@pytest.mark.parametrize(
    ("version", "number", "known"),
    [("26.2", 88, True), ("1.21.4", 46, True), ("1.22", 75, False), ("1.20.9", 32, False), ("27.1.2", 97, False)],
)
def test_a_version_that_the_table_lacks_works_with_a_note(version, number, known):
    metadata = {"overlays": {"entries": [{"formats": number, "directory": "new"}]}}
    write("p", {"pack.mcmeta": metadata, f"{BLOCK}/a.png": flat(RED), f"new/{BLOCK}/a.png": flat(BLUE)})
    result = bake("-p", "p", "--pack-format", version)
    assert (result.tile("a") == BLUE).all() and result.codes == ([] if known else ["unknown-version"])


@pytest.mark.parametrize(
    ("filters", "left"),
    [
        ([{"namespace": "mod", "path": "none"}, {"namespace": "none", "path": "a\\.png"}], ["a", "a+b", "mod:b"]),
        ([{"path": "\\Qa+b\\E"}], ["a", "mod:a", "mod:b"]),
        ([{"namespace": "^(?!minecraft)"}], ["a", "a+b"]),
        ([{"path": "(?i)(?<=/)B\\.png"}], ["a", "a+b", "mod:a"]),
    ],
)
def test_filters_match_as_the_games_do(filters, left):
    names = [f"{BLOCK}/a", f"{BLOCK}/a+b", "assets/mod/textures/block/a", "assets/mod/textures/block/b"]
    write("low", {f"{name}.png": flat(RED) for name in names})
    write("top", {"pack.mcmeta": {"filter": {"block": filters}}, f"{BLOCK}/z.png": flat(BLUE)})
    assert bake("-p", "low", "-p", "top").names == [*left, "z"]
