"""Reads the manual's pages, and makes the files that their examples name."""

import re
import shutil

from kit import BLUE, GREEN, ROOT, flat, noise, write
from mods import bedrock_addon, box, pack_metadata

PAGES = [ROOT / "README.md", *sorted(set(ROOT.glob("docs/*.md")) - {ROOT / "docs/changelog.md"})]
REFERENCE = sorted(ROOT.glob("docs/reference/*.md"))
LISTING = re.compile(r"^```(\w*) ?(\S*)\n(.*?)^```$", re.M | re.S)


def text_of(page):
    return (ROOT / page).read_text(encoding="utf-8")


def listings(page, language):
    return [code for kind, _, code in LISTING.findall(text_of(page)) if kind == language]


def java_blocks(namespace, **textures):
    """Each is a cube. A state with `lit` or `facing` draws the same."""
    files = pack_metadata()
    for name, texture in textures.items():
        model = {"model": f"{namespace}:block/{name}"}
        states = {"furnace": ["lit=false", "lit=true"], "oak_stairs": ["facing=east", "facing=west"]}.get(name, [""])
        cube = {"elements": [box([0, 0, 0], [16, 16, 16])], "textures": {"t": model["model"], "particle": "#t"}}
        files[f"assets/{namespace}/blockstates/{name}.json"] = {"variants": dict.fromkeys(states, model)}
        files[f"assets/{namespace}/models/block/{name}.json"] = cube
        files[f"assets/{namespace}/textures/block/{name}.png"] = texture
    return files


def write_inputs():
    for name in ("game", "autumn"):
        shutil.copytree(ROOT / "examples" / name, f"examples/{name}")
    write("addon", bedrock_addon())
    archives = {
        "client.jar": java_blocks("minecraft", stone=flat(BLUE), oak_stairs=flat(GREEN), furnace=noise(1)),
        "pack.zip": java_blocks("minecraft", grass_block_top=noise(2)),
        "mod.jar": java_blocks("mymod", tin_ore=noise(3)),
    }
    for name, files in archives.items():
        shutil.move(shutil.make_archive("packed", "zip", write(f".{name}", files)), name)
