"""Seeded packs, with awkward names and every kind of texture, for the property tests."""

import json
import random

import kit
import numpy as np

NAMES = [
    *("stone", "Stone", "stone_n_", "dirt", "item/apple", "Item/pear", "deep/er/still", "größe", "石", "two words"),
    *("ore:tin", "ore:item/gem", "con", "lpt1.old", "what?", "[a]*", 'say "hi"', "100%", "photo.png", "tab\tbed"),
]


def frame(rng, width, height, kind):
    pixels = kit.noise(rng.randrange(1 << 30), width, height, opaque=kind == "opaque")
    if kind == "cutout":
        pixels[..., 3] = np.where(pixels[..., 3] < rng.randrange(40, 220), 0, 255)
    return pixels


def animation(rng, frames, width, height):
    timing = {"frametime": rng.randint(1, 4), "interpolate": rng.random() < 0.3, "width": width, "height": height}
    if rng.random() < 0.6:
        indices = [rng.randrange(frames) for _ in range(rng.randint(2, 6))]
        timing["frames"] = [rng.choice([index, {"index": index, "time": rng.randint(1, 6)}]) for index in indices]
    return {"animation": timing}


def rule(rng, name):
    choices = {
        "alpha": rng.choice(["opaque", "cutout", "translucent"]),
        "alphaCutoff": rng.choice([0.1, 0.75]),
        "coverage": False,
        "fill": False,
        "edge": rng.choice(["clamp", "wrap"]),
        "tint": "80C040",
    }
    glob = "".join(f"[{c}]" if c in "[*?" else c for c in name)
    return {"match": glob, **dict(rng.sample(sorted(choices.items()), rng.randint(1, 3)))}


def make(seed):
    """Writes two packs, perhaps a definition, and the atlasbake.json that bakes them, into the current folder."""
    rng = random.Random(seed)
    grid = rng.random() < 0.5
    width, height = rng.choice([(8, 8), (16, 16), (8, 32), (16, 8)] + ([] if grid else [(6, 6), (5, 15), (1, 1)]))
    names = rng.sample(NAMES, rng.randint(4, 12))
    files = {"low/dirt.png": frame(rng, width, height, "opaque")}
    for name in names:
        path = f"{rng.choice(['low', 'high'])}/{name}"
        scale = rng.choice([1, 1, 1, 2, 3])
        size = (width * scale, height * scale)
        frames = rng.choice([1, 1, 1, 2, 5])
        kind = rng.choice(["opaque", "cutout", "translucent"])
        pictures = [frame(rng, *size, kind) for _ in range(frames)]
        files[f"{path}.png"] = (
            np.vstack(pictures) if rng.random() < 0.8 else kit.flat(kit.RED, size[0], size[1] * frames)
        )
        if frames > 1:
            files[f"{path}.png.mcmeta"] = animation(rng, frames, *size)
        for suffix in rng.sample(["_n", "_s"], rng.randint(0, 2)):
            files[f"{path}{suffix}.png"] = frame(rng, size[0], size[1] * rng.choice([1, frames]), "translucent")
    files["high/sand.png"] = frame(rng, width, height, "opaque")

    config = {
        "packs": ["low", "high"],
        "tileSize": f"{width}x{height}",
        "layout": "grid" if grid else "layers",
        "edge": rng.choice(["clamp", "wrap"]),
        "origin": rng.choice(["bottom-left", "top-left"]),
        "dedupe": rng.choice(["pixels", "names"]),
        "alphaCutoff": rng.choice([0.5, 0.3]),
        "maps": rng.random() < 0.5,
        "animationMap": rng.random() < 0.3,
        "images": rng.choice([["ktx2"], ["ktx2", "png"]]),
        "rules": [rule(rng, name) for name in rng.sample(names, 3)],
    }
    if rng.random() < 0.3:
        config["maxTileSize"] = 8
    if rng.random() < 0.6:
        files["blocks.txt"] = (
            f'{rng.randint(3, 900)}: name "Sänd", texture.all sand, texture.top absent, model models.slab, light 7\n'
            '2 soil "Soil" cube dirt sand sand sand sand dirt\n'
        )
        files["ids.lock"] = '1 "gone"\n2 "sand"\n'
        config |= {"definitions": "blocks.txt", "include": "*", "lenient": True, "lock": "ids.lock"}
    kit.write(".", files | {"atlasbake.json": json.dumps(config)})
