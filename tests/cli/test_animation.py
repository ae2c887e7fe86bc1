import numpy as np
import pytest
from kit import bake, codes, diagnose, flat, noise, write
from PIL import Image


def frame(index, size=16):
    return flat((10 * index, 0, 0, 255), size)


def strip(count, size=16):
    return np.vstack([frame(index, size) for index in range(count)])


def played(result, name="w"):
    return [(int(result.tile(tile)[0, 0, 0]) // 10, ticks) for tile, ticks in result.steps(name)]


def animate(image, animation, *more):
    write("p", {"w.png": image, "w.png.mcmeta": {"animation": animation} if isinstance(animation, dict) else animation})
    return bake("-p", "p", *more)


SHEET = np.vstack([np.hstack([frame(0), frame(1)]), np.hstack([frame(2), frame(3)])])


@pytest.mark.parametrize(
    ("image", "animation", "steps", "warnings"),
    [
        (strip(2), {}, [(0, 1), (1, 1)], []),
        (strip(3), {"frametime": 4, "frames": [2, {"index": 0, "time": 9}, 2]}, [(2, 4), (0, 9), (2, 4)], []),
        (SHEET[:16], {}, [(0, 1), (1, 1)], []),
        (SHEET, {"width": 16, "height": 16, "frames": [3, 1, 2]}, [(3, 1), (1, 1), (2, 1)], []),
        (strip(2), {"frames": [0, 7, 1, 2]}, [(0, 1), (1, 1)], ["frame-index"]),
        (strip(2), {"frametime": 2.5}, [(0, 2), (1, 2)], ["fractional-time"]),
        (strip(2), {"frametme": 3}, [(0, 1), (1, 1)], ["loose-json"]),
        (strip(2), '{"animation": {}, "frametime": 3}', [(0, 1), (1, 1)], ["loose-json"]),
        (strip(2), {"frametime": None}, [(0, 1), (1, 1)], ["loose-json"]),
        (strip(2), {"frametime": "3"}, [(0, 3), (1, 3)], []),
        (strip(2), '\ufeff{"animation":\r\n\t{"frametime": 3}}', [(0, 3), (1, 3)], []),
        (strip(2), '{"animation": {"frametime": 3}}'.encode("utf-16"), [(0, 3), (1, 3)], ["loose-json"]),
        (strip(2), '// w\n{"animation": {/* x */ "frames": [1, 0,],}} junk', [(1, 1), (0, 1)], ["loose-json"]),
        (strip(2), "{“animation”:\u00a0{'frametime': 3}}".encode("cp1252"), [(0, 3), (1, 3)], ["loose-json"]),
        (strip(2), '{"animation": {"FRAMETIME": 3}}', [(0, 3), (1, 3)], ["loose-json"]),
    ],
)
def test_steps(image, animation, steps, warnings):
    result = animate(image, animation)
    assert (played(result), result.codes) == (steps, warnings)
    assert result.layout["tiles"] == 1 + len({index for index, _ in steps})


def test_one_step_left_shows_frame_0():
    result = animate(strip(3), {"frames": [2]})
    assert "animation" not in result.textures["w"] and (result.tile("w") == frame(0)).all()


@pytest.mark.parametrize(
    ("image", "text", "code", "words"),
    [
        (noise(0, 16, 40), '{"animation": {}}', "frame-size", "16x40, which is no multiple of its frame size 16x16"),
        (strip(2), '{"animation": {"frametime": 0}}', "bad-metadata", "frametime is '0'"),
        (strip(2), '{"animation": {"frames": [-1]}}', "bad-metadata", "frame index"),
        (strip(2), '{"animation": {"frames": [0 1]}}', "bad-metadata", "comma"),
        (strip(2), '{"animation', "bad-metadata", "not closed"),
        (strip(2), "", "bad-metadata", "empty"),
        (strip(2), "[" * 100000, "bad-metadata", "64 deep"),
        (strip(2), '{"animation": {"frames": [' + "0," * 5000 + "0]}}", "bad-metadata", "limit is 4096"),
        (noise(0, 128), '{"animation": {"width": 1, "height": 1}}', "frame-size", "limit is 4096"),
    ],
    ids=range(9),
)
def test_refused_metadata(image, text, code, words):
    write("p", {"w.png": image, "w.png.mcmeta": text})
    (found,) = diagnose("check", "-p", "p", status=1)
    assert found["code"] == code and words in found["message"] and (found["line"] == 1 or code == "frame-size")


def test_metadata_applies_from_above_and_never_from_below():
    animate(strip(3), {"frametime": 7})
    write("retime", {"w.png.mcmeta": {"animation": {"frames": [2, 1], "interpolate": True}}})
    result = bake("-p", "p", "-p", "retime")
    assert played(result) == [(2, 1), (1, 1)] and result.textures["w"]["animation"]["interpolate"]
    assert result.codes == []
    write("art", {"w.png": strip(4)})
    result = bake("-p", "p", "-p", "art")
    assert played(result) == [(index, 2) for index in range(4)]
    assert {"metadata-below", "bare-strip"} <= set(result.codes)


def test_what_is_not_a_bare_strip():
    write("p", {"door.png": strip(2), "thin.png": strip(4, 4), "kept.png": strip(3), "kept.png.mcmeta": "{}"})
    write("mc", {"assets/minecraft/textures/block/tall.png": strip(3)})
    result = bake("-p", "p", "-p", "mc")
    assert result.codes == [] and not any("animation" in t for t in result.textures.values())


@pytest.mark.parametrize("dedupe", ["pixels", "names"])
def test_first_frames_come_first(dedupe):
    write("p", {"a.png": strip(4), "b.png": frame(2), "c.png": frame(2), "d.png": frame(9)})
    result = bake("-p", "p", "--dedupe", dedupe)
    by_name = dedupe == "names"
    assert [result.textures[name]["tile"] for name in "abcd"] == ([1, 2, 3, 4] if by_name else [1, 2, 2, 3])
    assert [tile for tile, _ in result.steps("a")] == ([1, 5, 2, 6] if by_name else [1, 4, 2, 5])


def test_animation_map():
    slow = {"slow.png": strip(2), "slow.png.mcmeta": {"animation": {"frametime": 256}}}
    long = {"long.png": strip(2), "long.png.mcmeta": {"animation": {"frames": [0, {"index": 1, "time": 127}]}}}
    write("p", {"still.png": frame(0)} | slow | long)
    frames = [{"index": 0, "time": 6}, {"index": 2, "time": 3}, {"index": 1, "time": 9}]
    flags = ("--animation-map", "--layout", "grid", "--max-extent", 40)
    result = animate(strip(3), {"frames": frames, "interpolate": True}, *flags)

    cells = np.asarray(Image.open("out/a.animation.png"))
    assert cells.shape == (2 * result.layout["pages"], 2, 4) and result.layout["pages"] > 1
    cells = cells.reshape(-1, 4).astype(int)
    first = result.textures["w"]["tile"]
    assert list(np.flatnonzero(cells.any(1))) == [first] and first != result.textures["still"]["tile"]
    count, ticks, low, high = cells[first]
    assert (count, ticks) == (128 + 6, 3)
    tiles = [first, *range(low + 256 * high, low + 256 * high + 5)]
    assert [result.tile(tile)[0, 0, 0] // 10 for tile in tiles] == [0, 0, 2, 1, 1, 1]
    assert played(result) == [(0, 6), (2, 3), (1, 9)]
    assert [d["message"].split()[0] for d in result.diagnostics if d["code"] != "short-chain"] == ["'long'", "'slow'"]


def test_animation_map_ends_at_tile_65535():
    timing = {"animation": {"frames": [0, {"index": 1, "time": 126}]}}
    write("p", {f"{n:03}.png{end}": timing if end else strip(2, 1) for n in range(520) for end in ("", ".mcmeta")})
    result = bake("-p", "p", "--animation-map", "--layout", "grid")
    # Run n starts at tile 521 + 126 n.
    assert ["mapTexel" in result.textures[name]["animation"] for name in result.names] == [True] * 516 + [False] * 4
    assert codes(result.diagnostics) == ["animation-map-overflow"] * 4


def test_maps_follow_their_texture():
    write(
        "p",
        {
            "w_n.png": noise(1, opaque=False),
            "w_s.png": strip(3),
            "a.png": frame(2),
            "b.png": frame(2),
            "lone_n.png": frame(7),
        },
    )
    write("maps", {"b_n.png": noise(2)})
    write("below", {"a_n.png": noise(3)})
    animate(strip(3), {"frames": [2, 0]})
    result = bake("-p", "below", "-p", "p", "-p", "maps", "--maps")
    assert result.names == ["a", "b", "lone_n", "w"] and result.codes == ["empty-pack"]
    for (tile, _), index in zip(result.steps("w"), (2, 0), strict=True):
        assert (result.tile(tile, kind=".normal") == noise(1, opaque=False)).all()
        assert (result.tile(tile, kind=".specular") == frame(index)).all()
    assert (result.tile("a", 2, ".normal") == (127, 127, 255, 255)).all() and not result.tile("a", 0, ".specular").any()
    assert (result.tile("b", kind=".normal") == noise(2)).all()
    mean = noise(1, opaque=False).reshape(2, 8, 2, 8, 4).mean((1, 3))
    assert abs(result.tile("w", 3, ".normal") - mean).max() <= 0.5


def test_specular_classes_are_not_mixed():
    texels = [[(0, 231, 10, 255), (100, 20, 200, 10)], [(100, 40, 100, 20), (200, 230, 20, 30)]]
    write("p", {"a.png": noise(0, 2), "a_s.png": np.array(texels, np.uint8)})
    assert tuple(bake("-p", "p", "--maps").tile("a", 1, ".specular")[0, 0]) == (100, 30, 15, 20)
