"""Real packs, held against the independent checker."""

import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from kit import bake, diagnose, run, snapshot
from PIL import Image


def verify(shared, *arguments):
    command = [sys.executable, shared / "tools/verify.py", "out/a.json", *arguments]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert done.returncode == 0 and done.stdout.startswith("0 faults"), done.stdout + done.stderr


def test_classic(shared):
    definition = shared / "data/classic/data/blocks.mccpp"
    result = bake(definition, "--strict")
    assert (len(result.names), len(result.manifest["blocks"])) == (89, 84)
    verify(shared, "-p", shared / "data/classic/assets/textures", "--definition", definition)


@pytest.mark.parametrize("edge", ["clamp", "wrap"])
@pytest.mark.parametrize("layout", ["layers", "grid"])
@pytest.mark.parametrize("pack", ["pixel16", "pbr32", "photo256"])
def test_whole_pack(shared, pack, layout, edge):
    bake("-p", shared / "data" / pack, "--layout", layout, "--edge", edge, *(["--maps"] if pack == "pbr32" else []))
    verify(shared, "-p", shared / "data" / pack)
    shutil.rmtree("out")


def test_pixel16_over_classic(shared):
    data = shared / "data"
    done = run("bake", data / "classic/data/blocks.mccpp", "-p", data / "pixel16", "-o", "out/a")
    assert "pixel16 supplies 41 of 89" in done.stdout
    assert "'grass' from the pack pixel16 is a cutout" in done.stderr
    verify(shared, "-p", data / "classic/assets/textures", "-p", data / "pixel16")


def test_no_cutout_vanishes(shared):
    result = bake("-p", shared / "data/pixel16", "--layout", "layers")
    tiles = [texture["tile"] for texture in result.textures.values() if texture["alpha"] == "cutout"]
    drawn = [(result.pages(level)[tiles][..., 3] >= 128).any((1, 2)) for level in range(3)]
    assert drawn[0].sum() >= 258
    assert (drawn[1] == drawn[0]).all() and (drawn[2] == drawn[0]).all()


@pytest.mark.parametrize("pack", ["pixel16", "pbr32", "photo256"])
def test_zip_and_thread_count_change_no_byte(shared, pack):
    shutil.make_archive(pack, "zip", shared / "data", pack)
    run("bake", "-p", shared / "data" / pack, "-o", "folder/a", "-j", 1)
    run("bake", "-p", f"{pack}.zip", "-o", "zip/a", "-j", 8)
    assert snapshot("folder") == snapshot("zip")


def test_valid_pngsuite_bakes_like_pillow(shared):
    result = bake("-p", shared / "data/pngsuite", "--exclude", "x*", "--tile-size", 32)
    assert len(result.names) == 161
    assert not {"bad-checksum", "image-flaw"} & set(result.codes)
    for name in ("basn2c08", "basi3p04", "basi6a08", "f04n2c08", "tbbn3p08"):
        wanted = np.asarray(Image.open(shared / f"data/pngsuite/{name}.png").convert("RGBA"))
        assert (result.tile(name) == wanted)[wanted[..., 3] > 0].all()


def test_each_invalid_pngsuite_file_is_reported(shared):
    found = diagnose("check", "-p", shared / "data/pngsuite", status=1)
    named = {Path(d["file"]).name for d in found if d["code"] in ("bad-image", "bad-checksum")}
    assert named == {path.name for path in (shared / "data/pngsuite").glob("x*.png")} and len(named) == 14


def test_repeated_warnings_fold(shared):
    arguments = ("bake", "-p", shared / "data/pixel16", "-o", "out/a", "--tile-size", "16x8")
    short, long = run(*arguments).stderr, run(*arguments, "-v").stderr
    assert short.count("[stretched-frame]") == 1 and "924" in short and "--layout packed" in short
    assert long.count("[stretched-frame]") == 924
