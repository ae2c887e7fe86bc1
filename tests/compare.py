"""Holds a build's bakes of the real packs to a released build's: every texel, id, fact and warning.

New members and notes may be added, and messages reworded. Cutouts under 4x4 differ, and with them the content id.

usage: compare.py RELEASED PROGRAM SHARED
"""

import itertools
import json
import struct
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

EXAMPLES = Path(__file__).resolve().parents[1] / "examples"


def cases(data: Path) -> Iterator[str]:
    classic = f"{data}/classic/data/blocks.mccpp"
    inputs = [classic, f"-p {data}/pixel16", f"-p {data}/pbr32 --maps", f"-p {data}/photo256 --max-tile-size 64"]
    for packs, layout, encoding in itertools.product(inputs, ["layers", "grid"], ["rgba8", "bc7", "bc3", "astc"]):
        yield f"{packs} --layout {layout} --encoding {encoding}"
    yield f"-p {data}/photo256"
    yield f"-p {data}/photo256 --encoding bc7 --layout grid --origin top-left --image dds --max-extent 2048"
    yield f"-p {data}/pixel16 --layout grid --edge wrap --animation-map --dedupe names --include item/*"
    yield f"-p {data}/pixel16 -p {data}/pbr32 --maps --tile-size 24x40 --memory-budget 4MiB"
    yield f"-p {data}/pngsuite --lenient --color-key ffffff --alpha-cutoff 0.3"
    yield f"{classic} -p {data}/pixel16 --config {EXAMPLES}/classic-to-java.json"


def levels_of(image: Path, tile_side: int) -> list[bytes]:
    data = image.read_bytes()
    if image.suffix == ".dds":
        return [data[148:]]
    count = min(struct.unpack_from("<I", data, 40)[0], tile_side.bit_length() - 2)
    places = (struct.unpack_from("<2Q", data, 80 + 24 * level) for level in range(count))
    return [data[offset : offset + size] for offset, size in places]


def bake(program: str, flags: str) -> dict[str, object]:
    with tempfile.TemporaryDirectory() as folder:
        command = [program, "bake", *flags.split(), "-o", f"{folder}/a", "--report", "json"]
        # The release took these leaves, whose gaps have alpha 5, for translucent.
        command += ["--exclude", "acacia_leaves2"]
        diagnostics = json.loads(subprocess.check_output(command))["diagnostics"]
        found = {"warnings": [diagnostic for diagnostic in diagnostics if diagnostic["severity"] != "note"]}
        manifest = json.loads(Path(folder, "a.json").read_text(encoding="utf-8"))
        del manifest["contentId"]
        side = min(manifest["layout"]["tileWidth"], manifest["layout"]["tileHeight"])
        found |= manifest
        return found | {path.name: levels_of(path, side) for path in Path(folder).glob("*.[kd][td][xs]*")}


def is_kept(before: object, after: object) -> bool:
    if isinstance(before, dict) and isinstance(after, dict):
        return all(key == "message" or is_kept(value, after.get(key)) for key, value in before.items())
    if isinstance(before, list) and isinstance(after, list):
        return len(before) == len(after) and all(map(is_kept, before, after))
    return before == after


def main(released: str, program: str, shared: str) -> int:
    failed = total = 0
    for total, flags in enumerate(cases(Path(shared) / "data"), 1):
        before, after = bake(released, flags), bake(program, f"{flags} --filter nearest-mipmap-nearest")
        if differing := [key for key in before if not is_kept(before[key], after.get(key))]:
            print(f"{total}: {flags} differs in {', '.join(differing)}")
            failed += 1
    print(f"{total - failed} passed, {failed} failed")
    return min(failed, 1)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
