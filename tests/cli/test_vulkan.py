"""Copy regions and the Vulkan example, on software drivers and under the validation layers."""

import os
import struct
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from kit import BUILD, ROOT, bake, noise, write
from PIL import Image

GAME = ROOT / "examples/game/blocks.mccpp"
LAYOUTS = ["layers", "grid", "packed"]


def vulkan(program, *arguments, encoding="rgba8"):
    """Mesa's software driver has no ASTC, and Chromium's has."""
    mesa = next(Path("/usr/share/vulkan/icd.d").glob("lvp_icd*.json"))
    environment = os.environ | {
        "VK_ICD_FILENAMES": "/usr/lib/chromium/vk_swiftshader_icd.json" if encoding == "astc" else str(mesa),
        "VK_INSTANCE_LAYERS": "VK_LAYER_KHRONOS_validation",
        "VK_LAYER_ENABLES": "VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT",
        "VK_LOADER_DEBUG": "layer",
    }
    done = subprocess.run([BUILD / program, *arguments], capture_output=True, text=True, env=environment, check=False)
    said = done.stdout + done.stderr
    assert done.returncode == 0 and "Validation Error" not in said and "Validation Warning" not in said, said
    assert 'Insert instance layer "VK_LAYER_KHRONOS_validation"' in said
    return done.stdout


def stored_levels(path):
    data = Path(path).read_bytes()
    places = [
        struct.unpack_from("<2Q", data, 80 + 24 * level) for level in range(struct.unpack_from("<I", data, 40)[0])
    ]
    return b"".join(data[offset : offset + size] for offset, size in places)


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("encoding", ["rgba8", "bc7", "bc3", "astc"])
def test_an_update_of_one_tile_leaves_every_level_as_the_file_has_it(layout, encoding):
    write("p", {f"t{n}.png": noise(n) for n in range(12)})
    bake("-p", "p", "--layout", layout, "--encoding", encoding, stem="first")
    write("p", {"t7.png": noise(99)})
    bake("-p", "p", "--layout", layout, "--encoding", encoding, stem="second")
    said = vulkan("runtime_vulkan_levels", "first.atlas", "second.atlas", "levels", encoding=encoding)
    held = Path("levels").read_bytes()
    assert held == stored_levels("second.ktx2") != stored_levels("first.ktx2")
    assert 0 < int(said.split()[-1]) <= len(held) // 12


@pytest.mark.parametrize(("layout", "encoding"), [("layers", "rgba8"), ("grid", "bc7"), ("packed", "rgba8")])
def test_the_example_draws_what_gl_draws(layout, encoding):
    bake(GAME, "--layout", layout, "--encoding", encoding)
    vulkan("examples/vulkan/floor", "out/a.atlas", "vulkan.ppm")
    environment = os.environ | {"PYTHONPATH": str(ROOT / "src/loaders/python"), "EGL_PLATFORM": "surfaceless"}
    subprocess.run(
        [sys.executable, "-B", ROOT / "tests/runtime/floor.py", "out/a.atlas", "gl.ppm"], check=True, env=environment
    )
    ours, gls = (np.asarray(Image.open(name), int) for name in ("vulkan.ppm", "gl.ppm"))
    assert len(np.unique(gls.reshape(-1, 3), axis=0)) > 200
    assert (np.abs(ours - gls).max(axis=2) > 2).mean() < 0.01
