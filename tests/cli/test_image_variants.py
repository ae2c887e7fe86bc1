"""The header variants of BMP, TGA and JPEG: each gives the pixels that Pillow gives, or is refused by name."""

import io
import struct
import zlib

import numpy as np
import pytest
from kit import bake, diagnose, noise, write
from PIL import Image

PICTURE = noise(1, 6, 6, opaque=False) | np.array([0, 0, 0, 16], np.uint8)
OPAQUE = np.dstack([PICTURE[..., :3], np.full((6, 6), 255, np.uint8)])
PALETTE = noise(2, 256, 1)[0]
FIVE_BITS = PICTURE.astype(np.uint16) >> 3
RGB555 = FIVE_BITS[..., 0] << 10 | FIVE_BITS[..., 1] << 5 | FIVE_BITS[..., 2]
RGB565 = FIVE_BITS[..., 0] << 11 | PICTURE[..., 1].astype(np.uint16) >> 2 << 5 | FIVE_BITS[..., 2]
BGR, BGRA = PICTURE[..., [2, 1, 0]], PICTURE[..., [2, 1, 0, 3]]


def bmp(rows, bits, header=40, compression=0, masks=(), colors=0, from_top=False, gap=0):
    height = -6 if from_top else 6
    info = struct.pack("<I2i2HI12xI", header, 6, height, 1, bits, compression, colors).ljust(40, b"\0")
    info = struct.pack("<I4H", 12, 6, 6, 1, bits) if header == 12 else info
    info = (info + struct.pack(f"<{len(masks)}I", *masks)).ljust(header, b"\0")
    info += PALETTE[: (colors or 1 << bits) * (bits <= 8), [2, 1, 0] if header == 12 else [2, 1, 0, 3]].tobytes()
    lines = [row.tobytes() + bytes(-row.nbytes % 4) for row in (rows if from_top else rows[::-1])]
    return struct.pack("<2s8xI", b"BM", 14 + len(info) + gap) + info + bytes(gap) + b"".join(lines)


def indices(bits):
    return np.packbits(np.unpackbits(PICTURE[..., :1], axis=2)[..., 8 - bits :].reshape(6, -1), axis=1)


def tga(rows, bits, kind=2, descriptor=32, palette=b"", palette_bits=0, first=0, label=b""):
    colors = len(palette) // max(1, palette_bits // 8)
    head = struct.pack(
        "<3B2HB4x2H2B", len(label), bool(palette), kind, first, colors, palette_bits, 6, 6, bits, descriptor
    )
    if kind > 8:  # a packet for each row
        return head + label + palette + b"".join(b"\5" + row.tobytes() for row in rows)
    return head + label + palette + rows.tobytes()


def jpeg(mode="RGB", **options):
    out = io.BytesIO()
    smooth = Image.fromarray(noise(3, 2)).resize((32, 32), Image.BICUBIC)
    smooth.convert(mode).save(out, "JPEG", quality=95, **options)
    return out.getvalue()


def with_frame(marker, precision=8):
    data = jpeg()
    at = data.index(b"\xff\xc0")
    return data[: at + 1] + bytes([marker, 0, 17, precision]) + data[at + 5 :]


RGBA_MASKS = (0xFF0000, 0xFF00, 0xFF, 0xFF000000)
READ = {
    **{f"{header}.bmp": bmp(BGR, 24, header) for header in (12, 40, 64, 108, 124)},
    **{f"{bits}-{header}.bmp": bmp(indices(bits), bits, header) for bits in (1, 4, 8) for header in (12, 40, 124)},
    "short-palette.bmp": bmp(PICTURE[..., 0] % 5, 8, colors=5),
    "from-top.bmp": bmp(BGR, 24, from_top=True),
    "gap.bmp": bmp(BGR, 24, gap=10),
    "555.bmp": bmp(RGB555, 16),
    "565.bmp": bmp(RGB565, 16, 40, 3, (0xF800, 0x7E0, 0x1F)),
    "spare-byte.bmp": bmp(BGRA & np.array([255, 255, 255, 0], np.uint8), 32),
    "no-alpha-mask.bmp": bmp(BGRA, 32, 40, 3, RGBA_MASKS[:3]),
    "alpha.bmp": bmp(BGRA, 32, 124, 3, RGBA_MASKS),
    "abgr.bmp": bmp(PICTURE[..., ::-1], 32, 108, 3, (0xFF000000, 0xFF0000, 0xFF00, 0xFF)),
    **{f"{kind}-{way}.tga": tga(BGRA, 32, kind, way | 8) for kind in (2, 10) for way in (0, 16, 32, 48)},
    "24.tga": tga(BGR, 24, label=b"made by hand"),
    "undeclared-alpha.tga": tga(BGRA, 32),
    "grey.tga": tga(PICTURE[..., 0], 8, 3),
    "grey-alpha.tga": tga(PICTURE[..., 2:], 16, 11, 40),
    "mapped.tga": tga(PICTURE[..., 0], 8, 9, 32, PALETTE[:, :3].tobytes(), 24),
    "mapped-from-9.tga": tga(PICTURE[..., 0] % 99 + 9, 8, 1, 32, PALETTE[:99, :3].tobytes(), 24, 9),
    **{f"{mode}.jpg": jpeg(mode) for mode in ("L", "RGB", "CMYK")},
    **{f"sampling-{way}.jpg": jpeg(subsampling=way) for way in (0, 1, 2)},
    "progressive.jpg": jpeg(progressive=True, optimize=True),
    "trailer.jpg": jpeg() + b"trailer",
}


@pytest.mark.parametrize("name", READ)
def test_read_as_pillow_reads_it(name):
    write(".", {f"p/{name}": READ[name], "atlasbake.json": {"rules": [{"match": "*", "fill": False}]}})
    result = bake("-p", "p")
    expected = np.asarray(Image.open(f"p/{name}").convert("RGBA")).astype(int)
    rounding = 4 if name.endswith("jpg") else 1 if name.startswith("5") else 0
    assert result.codes == [] and np.abs(result.tile(1) - expected).max() <= rounding


def test_tga_alpha_counts_only_where_it_is_meant():
    holes = PICTURE[..., 3] >= 128
    files = {
        "bit.tga": tga(RGB555 | holes.astype(np.uint16) << 15, 16, descriptor=33),
        "never_set.tga": tga(RGB555, 16, descriptor=33),
        "unused.tga": tga(BGRA & np.array([255, 255, 255, 0], np.uint8), 32),
    }
    result = bake("-p", write("p", files))
    assert (result.tile("bit")[..., 3] == holes * 255).all() and (result.tile("unused") == OPAQUE).all()
    assert np.abs(result.tile("never_set").astype(int) - OPAQUE).max() < 8


REFUSED = {
    "rle.bmp": (bmp(indices(8), 8, compression=1), "run-length"),
    "png.bmp": (bmp(BGR, 24, compression=5), "holds a JPEG, a PNG"),
    "64.bmp": (bmp(BGRA.astype(np.uint16), 64), "64 bits"),
    "masks.bmp": (bmp(RGB555, 16, 40, 3, (0x5000, 0x3E0, 0x1F)), "masks"),
    "header.bmp": (bmp(BGR, 24, 44), "header of 44"),
    "interleaved.tga": (tga(BGR, 24, descriptor=64), "interleaved"),
    "palette.tga": (tga(PICTURE[..., 0], 8, 1), "palette"),
    "arithmetic.jpg": (with_frame(0xC9), "arithmetic"),
    "lossless.jpg": (with_frame(0xC3), "lossless"),
    "12.jpg": (with_frame(0xC1, 12), "12 bits"),
    "video.jpg": (jpeg().replace(b"\xff\xc4", b"\xff\xfe"), "Huffman"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_refused_by_name(name):
    data, words = REFUSED[name]
    (found,) = diagnose("check", "-p", write("p", {name: data}), status=1)
    assert (found["code"], found["file"]) == ("bad-image", f"p/{name}") and words in found["message"]


def short_png():
    out = io.BytesIO()
    picture = Image.fromarray(PICTURE[..., 0], "P")
    picture.putpalette(PALETTE[:5, :3].tobytes())
    picture.save(out, "PNG", bits=8)
    data = out.getvalue()
    at = data.index(b"PLTE")
    chunk = b"PLTE" + PALETTE[:5, :3].tobytes()
    rest = data[at + 8 + int.from_bytes(data[at - 4 : at], "big") :]
    return data[: at - 4] + struct.pack(">I", 15) + chunk + struct.pack(">I", zlib.crc32(chunk)) + rest


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a.bmp", bmp(PICTURE[..., 0], 8, colors=5)),
        ("a.tga", tga(PICTURE[..., 0], 8, 1, 32, PALETTE[:5, [2, 1, 0]].tobytes(), 24)),
        ("a.png", short_png()),
    ],
    ids=["bmp", "tga", "png"],
)
def test_an_index_past_the_palette_is_black_and_named(name, data):
    result = bake("-p", write("p", {name: data}))
    (found,) = result.diagnostics
    assert (found["code"], found["file"]) == ("image-flaw", f"p/{name}") and "palette" in found["message"]
    assert (result.tile("a") == np.vstack([PALETTE[:5], [(0, 0, 0, 255)] * 251])[PICTURE[..., 0]]).all()


def test_a_turned_jpeg_is_baked_as_stored_with_a_warning():
    exif = Image.Exif()
    exif[0x112] = 6
    result = bake("-p", write("p", {"turned.jpg": jpeg(exif=exif), "twin.jpg": jpeg()}))
    assert result.codes == ["turned-image"] and (result.tile("turned") == result.tile("twin")).all()
