import io
import struct
import zlib

import numpy as np
import pytest
from kit import bake, diagnose, flat, noise, write
from PIL import Image


def chunk(kind, data, crc=None):
    return (
        struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data) if crc is None else crc)
    )


def png(color_type=0, depth=8, texel=b"\x80", before=b"", size=(16, 16), pixels=None, end=None):
    header = chunk(b"IHDR", struct.pack(">2I5B", *size, depth, color_type, 0, 0, 0))
    pixels = chunk(b"IDAT", zlib.compress((b"\0" + texel * 16) * 16)) if pixels is None else pixels
    return b"\x89PNG\r\n\x1a\n" + header + before + pixels + (chunk(b"IEND", b"") if end is None else end)


def saved(pixels, kind, **options):
    out = io.BytesIO()
    Image.fromarray(pixels).convert("RGB").save(out, kind, **options)
    return out.getvalue()


GREY = flat((128, 128, 128, 255))
ROWS = zlib.compress((b"\0" + b"\x80" * 16) * 16)


@pytest.mark.parametrize(
    ("data", "warning"),
    [
        (png(), None),
        (png(0, 16, b"\x80\x80"), None),
        (png(4, 8, b"\x80\xff"), None),
        (png(2, 8, b"\x80" * 3, chunk(b"gAMA", struct.pack(">I", 100000)) + chunk(b"tRNS", bytes(6))), None),
        (png(3, 8, b"\0", chunk(b"iCCP", b"p\0\0" + zlib.compress(b"?")) + chunk(b"PLTE", b"\x80" * 3)), None),
        (png(pixels=b"".join(chunk(b"IDAT", part) for part in (b"", ROWS[:1], ROWS[1:9], ROWS[9:]))), None),
        (png(end=b""), "image-flaw"),
        (png() + b"trailing", "image-flaw"),
        (png(before=chunk(b"ABCD", b"?")), "image-flaw"),
        (png(6, 8, b"\x80\x80\x80\xff", chunk(b"tRNS", b"\0\0")), "image-flaw"),
        (png(pixels=chunk(b"IDAT", zlib.compress(zlib.decompress(ROWS) + bytes(99)))), "image-flaw"),
        (png(before=chunk(b"tEXt", b"a\0b", 0)), "bad-checksum"),
        (png(pixels=chunk(b"IDAT", ROWS, 0)), "bad-checksum"),
        (png(pixels=chunk(b"IDAT", ROWS[:-4] + bytes(4))), "bad-checksum"),
        (saved(GREY, "JPEG"), "wrong-format"),
        (saved(GREY, "TGA", rle=True), "wrong-format"),
        (saved(GREY, "BMP"), "wrong-format"),
    ],
    ids=range(17),
)
def test_grey_128_dedupes_with_its_twin(data, warning):
    write("p", {"a.png": data, "twin.png": GREY})
    result = bake("-p", "p")
    assert result.codes == ([warning] if warning else [])
    assert result.textures["a"]["tile"] == result.textures["twin"]["tile"] and (result.tile("a") == GREY).all()


def test_transparent_key():
    write("p", {"a.png": png(before=chunk(b"tRNS", b"\0\x80"))})
    assert not np.any(bake("-p", "p").tile("a")[..., 3])


REFUSED = [
    ("a.png", b"", "empty"),
    ("a.png", b"version https://git-lfs.github.com/spec/v1\noid sha256:0\n", "Git LFS"),
    ("a.png", saved(GREY, "GIF"), "GIF"),
    ("a.png", b"RIFF\0\0\0\0WEBPVP8 ", "WebP"),
    ("a.png", b"<!DOCTYPE html>", "HTML"),
    ("a.png", png().replace(b"\r\n", b"\n", 1), "text mode"),
    ("a.png", png()[:20], "cut off"),
    ("a.png", png(size=(16, 17)), "cut off"),
    ("a.png", png(size=(8000, 8000)), "cut off"),
    ("a.png", png(size=(100000, 100000)), "100000x100000"),
    ("a.png", png(size=(0, 16)), "0x16"),
    ("a.png", png(3), "palette"),
    ("a.jpg", b"\xff\xd8\xff\xc4\x10\x03\0" + b"\xff" * 16 + bytes(4080) + b"\xff\xd9", "JPEG is damaged; save"),
    ("a.png", png(pixels=chunk(b"IDAT", ROWS[:2] + b"\xff" * 9)), "damaged"),
    *((f"a.{kind}", saved(noise(0, 64), kind)[:-900], "cut off") for kind in ("png", "jpeg", "tga", "bmp")),
    ("a.tga", saved(noise(0), "TGA", rle=True)[:-200], "cut off"),
]


@pytest.mark.parametrize(("name", "data", "words"), REFUSED, ids=range(len(REFUSED)))
def test_refused(name, data, words):
    write("p", {name: data})
    (found,) = diagnose("check", "-p", "p", status=1)
    assert (found["code"], found["file"]) == ("bad-image", f"p/{name}") and words in found["message"]
