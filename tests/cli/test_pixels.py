"""The pixel rules and the layout, against arithmetic done here in floating point."""

import struct
from pathlib import Path

import numpy as np
import pytest
import zstandard
from kit import RED, bake, codes, diagnose, flat, noise, write
from PIL import Image

UNIT = np.arange(256) / 255
LINEAR = np.where(UNIT <= 0.04045, UNIT / 12.92, ((UNIT + 0.055) / 1.055) ** 2.4)


def area_weights(source, result):
    edges = np.arange(result + 1) * source / result
    texel = np.arange(source)
    return np.clip(np.minimum(edges[1:, None], texel + 1) - np.maximum(edges[:-1, None], texel), 0, 1) * result / source


def area_mean(pixels, shape):
    def mean(planes):
        down, across = (area_weights(pixels.shape[axis], shape[axis]) for axis in (0, 1))
        return np.einsum("ay,yxc,bx->abc", down, planes, across, optimize=True)

    alpha = mean(pixels[..., 3:].astype(float))
    linear = mean(LINEAR[pixels[..., :3]] * pixels[..., 3:]) / np.maximum(alpha, 1e-9)
    return 255 * np.where(linear <= 0.0031308, linear * 12.92, 1.055 * linear ** (1 / 2.4) - 0.055), alpha[..., 0]


def assert_filled(pixels):
    shown, hidden = np.argwhere(pixels[..., 3] > 0), np.argwhere(pixels[..., 3] == 0)
    if len(shown) and len(hidden):
        distance = ((hidden[:, None] - shown[None]) ** 2).sum(2)
        same = (pixels[tuple(hidden.T)][:, None, :3] == pixels[tuple(shown.T)][None, :, :3]).all(2)
        assert (same & (distance == distance.min(1, keepdims=True))).any(1).all()


def assert_reduced(source, pixels, is_cutout, cutoff):
    color, alpha = area_mean(source, pixels.shape)
    assert (abs(color - pixels[..., :3])[pixels[..., 3] > 0] <= 1).all()
    assert_filled(pixels)
    raised = pixels[..., 3] - alpha > 0.501
    assert (pixels[..., 3] - alpha >= -0.501).all() and (is_cutout or not raised.any())
    if is_cutout:
        drawn, share = pixels[..., 3] >= cutoff * 255, (source[..., 3] >= cutoff * 255).mean()
        wanted = max(int(share * drawn.size + 0.4999), share > 0 and drawn.size > 1)
        assert wanted <= drawn.sum() <= max(wanted + 1, (alpha >= cutoff * 255 - 0.5).sum())
        assert not raised.any() or drawn.all() or alpha[raised].min() >= alpha[~drawn].max() - 1e-3


def assert_only_tuned(plain, tuned, may_differ, cutoff):
    """Only the alphas of a cutout's mips may change; nothing drawn is hidden, and nothing clear is drawn."""
    assert (plain == tuned)[..., : 3 if may_differ else 4].all()
    assert (tuned[..., 3] >= plain[..., 3])[plain[..., 3] >= cutoff * 255].all() and not tuned[
        plain[..., 3] == 0, 3
    ].any()


@pytest.mark.parametrize("seed", range(16))
def test_a_random_pack_obeys_the_rules(seed):
    random = np.random.default_rng(seed)
    width, height = (int(side) for side in random.choice([1, 2, 5, 12, 16, 20, 32, 37, 64], 2))
    cutoff = random.choice([0.5, 0.3, 0.9])
    files = {"opaque": noise(seed, width, height), "dark": noise(seed, width, height) // (32, 32, 32, 1)}
    files["translucent"] = noise(seed, width, height, opaque=False) | (0, 0, 0, 1)
    for share in (0.01, 0.2, 0.8):
        files[f"cut{share}"] = noise(seed, width, height)
        files[f"cut{share}"][..., 3] *= random.random((height, width)) < share
    files = {name: pixels.astype(np.uint8) for name, pixels in files.items()}
    write("p", {f"{name}.png": pixels for name, pixels in files.items()})
    origin = random.choice(["top-left", "bottom-left"])
    arguments = ("-p", "p", "--tile-size", f"{width}x{height}", "--alpha-cutoff", cutoff, "--origin", origin)
    result = bake(*arguments, "--filter", "nearest-mipmap-nearest")
    blended = bake(*arguments, "--filter", ["nearest-mipmap-linear", "linear-mipmap-linear"][seed % 2], stem="out/b")

    assert result.layout["levels"] == max(width, height).bit_length()
    for name, source in files.items():
        base = result.tile(name)
        assert (base[..., 3] == source[..., 3]).all() and (base == source)[source[..., 3] > 0].all()
        assert_filled(base)
        color, alpha = area_mean(source, (1, 1))
        assert abs(np.append(color, alpha) - result.textures[name]["meanColor"]).max() <= 1
        for level in range(1, result.layout["levels"]):
            assert_reduced(source, result.tile(name, level), result.textures[name]["alpha"] == "cutout", cutoff)
        for level in range(result.layout["levels"]):
            assert_only_tuned(result.tile(name, level), blended.tile(name, level), level and "cut" in name, cutoff)


def test_every_flat_shade_survives_every_level():
    write("p", {f"{value:03}.png": flat((value, value, value, max(value, 1)), 32) for value in range(256)})
    result = bake("-p", "p")
    assert all((result.pages(level)[1:] == result.pages()[1:, :1, :1]).all() for level in range(6))


def test_frames_grow_and_shrink_to_the_tile():
    big = noise(2, 48)
    big[..., 3] *= big[..., 0] > 200
    write(
        "p",
        {"small.png": noise(1, 8), "big.png": big, "a.png": noise(3), "b.png": noise(4), "odd.png": noise(5, 16, 15)},
    )
    result = bake("-p", "p", "--layout", "layers")
    assert (result.layout["tileWidth"], result.layout["levels"]) == (16, 5)
    assert result.codes == ["stretched-frame", "textures-shrunk"]
    assert (result.tile("small") == noise(1, 8).repeat(2, 0).repeat(2, 1)).all()
    assert_reduced(big, result.tile("big"), True, 0.5)


def test_classes_keys_and_hidden_colours():
    def with_alpha(*values):
        return np.dstack([noise(0)[..., :3], np.resize(np.array(values, np.uint8), (16, 16))])

    keyed, other = with_alpha(255), with_alpha(0, 255)
    keyed[:, ::2, :3], other[:, ::2, :3] = (255, 0, 255), 7
    files = {"hard": with_alpha(0, 255), "keyed": keyed, "other": other, "soft": with_alpha(0, 99, 250, 255)}
    files |= {"stained": with_alpha(0, 99, 99, 255), "tinted": with_alpha(200)}
    write("p", {f"{name}.png": pixels for name, pixels in files.items()})
    textures = bake("-p", "p", "--color-key", "FF00FF").textures
    assert [textures[name]["alpha"] for name in files] == ["cutout"] * 4 + ["translucent"] * 2
    assert textures["hard"]["tile"] == textures["keyed"]["tile"] == textures["other"]["tile"]


def test_an_alpha_of_252_is_opaque_and_is_stored_as_it_is():
    files = {f"a{least}.png": noise(least) for least in (251, 252, 254)}
    for name, pixels in files.items():
        pixels[3:9, 5, 3] = int(name[1:4])
    result = bake("-p", write("p", files))
    assert [result.textures[name]["alpha"] for name in result.names] == ["translucent", "opaque", "opaque"]
    assert (result.tile("a252") == files["a252.png"]).all()


@pytest.fixture
def nine():
    write("p", {f"{seed}.png": noise(seed, 32) for seed in range(9)})
    return ("-p", "p")


@pytest.mark.parametrize("edge", ["clamp", "wrap"])
def test_grid_pages_gutters_and_png(nine, edge):
    result = bake(*nine, "--layout", "grid", "--edge", edge, "--max-extent", 90, "--image", "png", "--image", "ktx2")
    assert [result.layout[key] for key in ("columns", "rows", "pages", "gutter", "levels")] == [2, 2, 3, 4, 3]
    for level in range(3):
        gutter = 4 >> level
        padded = np.pad(result.tile("6", level), ((gutter,) * 2, (gutter,) * 2, (0, 0)), edge.replace("clamp", "edge"))
        assert (result.tile("6", level, gutter=True) == padded).all()
        assert (np.asarray(Image.open(f"out/a.mip{level}.png")) == np.vstack(result.pages(level))).all()
    u0, v0, u1, v1 = (round(80 * value) for value in result.textures["6"]["uv"])
    assert (result.pages()[result.textures["6"]["page"], ::-1][v0:v1, u0:u1] == noise(6, 32)[::-1]).all()


def test_layout_hash_is_equal_when_meshes_stay_valid(nine):
    def layout_hash(*flags):
        return bake(*nine, "--layout", "grid", *flags).layout["hash"]

    assert layout_hash() == layout_hash("--tile-size", 128)
    assert (
        len(
            {
                layout_hash(),
                layout_hash("--gutter", 1),
                layout_hash("--exclude", "3"),
                layout_hash("--origin", "top-left"),
            }
        )
        == 4
    )


@pytest.mark.parametrize(
    ("flags", "wanted"),
    [
        ("--layout grid --levels 5", {"gutter": 16, "levels": 5}),
        ("--layout grid --gutter 6", {"levels": 2}),
        ("--layout grid --encoding bc7", {"gutter": 4, "levels": 2}),
        ("--layout grid --encoding bc7 --tile-size 8", {"gutter": 2, "levels": 1}),
        ("--levels 2", {"levels": 2}),
        ("--max-tile-size 10", {"tileWidth": 8, "requestedTileWidth": 32}),
        ("--layout grid --max-extent 39", {"tileWidth": 16, "pages": 10}),
        ("--memory-budget 14KiB", {"tileWidth": 16, "bytes": 13640}),
        ("--memory-budget 14KiB --maps", {"tileWidth": 8}),
    ],
)
def test_layout_requests(nine, flags, wanted):
    result = bake(*nine, *flags.split())
    assert {key: result.layout[key] for key in wanted} == wanted
    assert len(result.manifest["notices"]) == ("tileWidth" in wanted)


@pytest.mark.parametrize(
    ("flags", "status", "code"),
    [
        ("--levels 7", 2, "impossible-layout"),
        ("--layout grid --gutter 2 --levels 3", 2, "impossible-layout"),
        ("--layout grid --gutter 1 --encoding bc3", 2, "impossible-layout"),
        ("--memory-budget 8", 2, "impossible-layout"),
        ("--levels 6 --memory-budget 14KiB", 2, "impossible-layout"),
        ("--bogus", 2, "bad-usage"),
        ("--layout layers --max-layers 9", 1, "too-many-layers"),
        ("--max-textures 9", 1, "too-many-textures"),
        ("--image dds", 2, "bad-usage"),
    ],
)
def test_refused_requests(nine, flags, status, code):
    assert codes(diagnose("bake", *nine, "-o", "out/a", *flags.split(), status=status)) == [code]
    assert not Path("out").exists()


def test_an_inflating_pack_is_named(nine):
    write("hd", {"1.png": flat(RED, 128)})
    result = bake(*nine, "-p", "hd", "--layout", "layers")
    assert result.layout["tileWidth"] == 128 and "hd raises every tile" in result.diagnostics[0]["message"]


@pytest.mark.parametrize("encoding", ["rgba8", "bc7", "bc3"])
def test_pillow_reads_the_dds(encoding):
    write("p", {"a.png": flat(RED)})
    result = bake("-p", "p", "--image", "dds", "--image", "png", "--origin", "top-left", "--encoding", encoding)
    data = Path("out/a.dds").read_bytes()
    assert struct.unpack_from("<I", data, 140) == (2,) and len(data) == 148 + result.layout["bytes"]
    wanted = np.asarray(Image.open("out/a.mip0.png"))
    for layer in range(2):  # Pillow reads the first layer only, so the second is moved there
        layer_bytes = data[148 + layer * result.layout["bytes"] // 2 :]
        dxt5 = data[:84] + b"DXT5" + data[88:128]  # it knows BC3 by its older name
        Path("layer.dds").write_bytes((dxt5 if encoding == "bc3" else data[:148]) + layer_bytes)
        assert (np.asarray(Image.open("layer.dds").convert("RGBA")) == wanted[16 * layer :][:16]).all()


def test_a_large_level_is_one_zstd_frame():
    write("p", {f"{seed}.png": noise(seed, 64) for seed in range(3)})
    plain = bake("-p", "p", "--tile-size", 1024, stem="plain/a")
    bake("-p", "p", "--tile-size", 1024, "--zstd", 1)
    data = Path("out/a.ktx2").read_bytes()
    offset, size = struct.unpack_from("<2Q", data, 80)
    first_frame = zstandard.ZstdDecompressor().decompressobj().decompress(data[offset : offset + size])
    assert first_frame == plain.pages()[:, ::-1].tobytes() and len(first_frame) == 16 << 20


@pytest.mark.parametrize(("side", "encoding", "noted"), [(34, "bc7", True), (36, "bc3", False), (34, "astc", False)])
def test_pages_that_webgl_refuses_draw_a_note(side, encoding, noted):
    write("p", {"a.png": noise(0, side)})
    assert bake("-p", "p", "--encoding", encoding).codes == ["partial-blocks"] * noted
