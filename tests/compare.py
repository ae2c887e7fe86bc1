"""Holds a build's bakes of real packs to an earlier build's: every byte, and every diagnostic.

usage: compare.py EARLIER PROGRAM SHARED [FILE OF MORE ARGUMENT LINES]
"""

import subprocess
import sys
import tempfile
from pathlib import Path

EXAMPLES = Path(__file__).resolve().parents[1] / "examples"


def cases(data):
    classic = f"{data}/classic/data/blocks.mccpp"
    packs = ["pixel16", "pbr32 --maps", "luanti", "bedrock --maps", "bedrock --models", "javamod --models"]
    for inputs in [classic, *(f"-p {data}/{pack}" for pack in packs)]:
        yield f"check {inputs}"
        for layout in ("auto", "layers", "grid", "packed"):
            yield f"bake {inputs} --layout {layout}"
    yield f"bake -p {data}/pixel16 --layout grid --edge wrap --animation-map --dedupe names --include item/*"
    yield f"bake -p {data}/pngsuite --lenient --color-key ffffff --alpha-cutoff 0.3 --encoding bc3"
    yield f"bake {classic} -p {data}/pixel16 --config {EXAMPLES}/classic-to-java.json"


def outcome(program, arguments):
    with tempfile.TemporaryDirectory() as folder:
        output = ["-o", f"{folder}/a"] if arguments.startswith("bake") else []
        done = subprocess.run([program, *arguments.split(), *output, "-v"], capture_output=True, check=False)
        files = {path.name: path.read_bytes() for path in Path(folder).iterdir()}
        return files | {"status": done.returncode, "diagnostics": done.stderr}


def main(earlier, program, shared, more=None):
    lines = [*cases(Path(shared) / "data"), *(Path(more).read_text().splitlines() if more else [])]
    failed = 0
    for line in lines:
        before, after = outcome(earlier, line), outcome(program, line)
        if differing := [key for key in before | after if before.get(key) != after.get(key)]:
            print(f"{line} differs in {', '.join(differing)}")
            failed += 1
    print(f"{len(lines) - failed} passed, {failed} failed")
    return min(failed, 1)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
