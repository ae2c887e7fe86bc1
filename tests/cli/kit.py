"""Making inputs and reading outputs, with none of the baker's code."""

import json
import os
import struct
import subprocess
from pathlib import Path

import numpy as np
from PIL import Image

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("ATLASBAKE_BUILD", ROOT / "build")).resolve()
BAKER = BUILD / "atlasbake"
SHARED = Path(os.environ.get("ATLASBAKE_SHARED", ROOT.parent / "shared")).resolve()

RED, GREEN, BLUE = (255, 0, 0, 255), (0, 255, 0, 255), (0, 0, 255, 255)


def flat(color, width=16, height=None):
    return np.full((height or width, width, 4), color, np.uint8)


def noise(seed, width=16, height=None, opaque=True):
    pixels = np.random.default_rng(seed).integers(0, 256, (height or width, width, 4), np.uint8)
    if opaque:
        pixels[..., 3] = 255
    return pixels


def write(root, files):
    """Each value is an array (saved by the name's extension), a dict (JSON), text or bytes."""
    for name, content in files.items():
        path = Path(root) / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, np.ndarray):
            Image.fromarray(content).save(path)
        elif isinstance(content, dict):
            path.write_text(json.dumps(content))
        else:
            path.write_bytes(content.encode() if isinstance(content, str) else content)
    return Path(root)


def run(*arguments, status=0, **options):
    """Runs the program and checks its exit status, unless that is None."""
    options.setdefault("timeout", 300)
    done = subprocess.run([BAKER, *map(str, arguments)], capture_output=True, text=True, check=False, **options)
    assert status is None or done.returncode == status, done.stdout + done.stderr
    assert "Sanitizer" not in done.stderr and "runtime error" not in done.stderr, done.stderr
    return done


def diagnose(*arguments, status=0, **options):
    return json.loads(run(*arguments, "--report", "json", status=status, **options).stdout)["diagnostics"]


def codes(diagnostics):
    return sorted(d["code"] for d in diagnostics)


def snapshot(folder):
    return {str(p.relative_to(folder)): p.read_bytes() for p in Path(folder).rglob("*") if p.is_file()}


class Bake:
    """A finished RGBA8 KTX2 bake."""

    def __init__(self, stem, diagnostics=()):
        self.stem = Path(stem)
        self.diagnostics = list(diagnostics)
        self.codes = codes(self.diagnostics)
        self.manifest = json.loads(Path(f"{stem}.json").read_text(encoding="utf-8"))
        self.layout = self.manifest["layout"]
        self.textures = {texture["name"]: texture for texture in self.manifest["textures"]}
        self.ids = [texture["name"] for texture in self.manifest["textures"]]
        self.names = list(self.textures)[1:]

    def pages(self, level=0, kind=""):
        """Upright, as pages x height x width x RGBA. `kind` is "", ".normal" or ".specular"."""
        data = Path(f"{self.stem}{kind}.ktx2").read_bytes()
        width, height, _, pages = struct.unpack_from("<4I", data, 20)
        offset, size = struct.unpack_from("<2Q", data, 80 + 24 * level)
        shape = (pages, max(1, height >> level), max(1, width >> level), 4)
        pixels = np.frombuffer(data, np.uint8, size, offset).reshape(shape)
        return pixels[:, ::-1] if self.layout["origin"] == "bottom-left" else pixels

    def tile(self, which, level=0, kind="", gutter=False):
        """By tile number or texture name."""
        tile = self.textures[which]["tile"] if isinstance(which, str) else which
        if self.layout["kind"] == "packed":
            rect, margin = self.manifest["rects"][tile], self.layout["gutter"] if gutter else 0
            top, left = ((rect[key] - margin) >> level for key in "yx")
            height, width = (-(-(rect[key] + 2 * margin) >> level) for key in ("height", "width"))
            return self.pages(level, kind)[rect["page"], top : top + height, left : left + width]
        columns, rows = self.layout["columns"], self.layout["rows"]
        page = self.pages(level, kind)[tile // (columns * rows)]
        row, column = divmod(tile % (columns * rows), columns)
        height, width = page.shape[0] // rows, page.shape[1] // columns
        inset = 0 if gutter else self.layout["gutter"] >> level
        return page[
            row * height + inset : (row + 1) * height - inset, column * width + inset : (column + 1) * width - inset
        ]

    def steps(self, name):
        return [(step["tile"], step["ticks"]) for step in self.textures[name]["animation"]["steps"]]

    def faces(self, block_id):
        block = next(block for block in self.manifest["blocks"] if block["id"] == block_id)
        return {face: self.manifest["textures"][index]["name"] for face, index in block["faces"].items()}


def bake(*arguments, stem="out/a"):
    return Bake(stem, diagnose("bake", *arguments, "-o", stem))
