"""A small Java mod and a Bedrock add-on of our own, as files for kit.write. Both are healthy."""

import json

from kit import noise

SIDES = ("down", "up", "north", "south", "west", "east")


def lines(document):
    """As people save it, so that a message's line means something."""
    return json.dumps(document, indent=1)


def box(start, end, texture="#t", sides=SIDES, **face):
    return {"from": start, "to": end, "faces": {side: {"texture": texture, **face} for side in sides}}


def pack_metadata(number=34, **more):
    return {"pack.mcmeta": {"pack": {"pack_format": number, "description": ""}, **more}}


def java_mod():
    assets = {
        "blockstates/ore.json": lines({"variants": {"": {"model": "m:block/ore"}}}),
        "blockstates/post.json": lines({"multipart": [{"apply": {"model": "m:block/post"}}]}),
        "models/block/ore.json": lines({"parent": "block/cube_all", "textures": {"all": "m:block/ore"}}),
        "models/block/pillar.json": lines({"elements": [box([6, 0, 6], [10, 16, 10], "#wood")]}),
        "models/block/post.json": lines(
            {"parent": "m:block/pillar", "textures": {"wood": "m:block/timber", "particle": "#wood"}}
        ),
        "models/item/gem.json": lines({"parent": "item/generated", "textures": {"layer0": "m:item/gem"}}),
        "textures/block/ore.png": noise(1),
        "textures/block/timber.png": noise(2),
        "textures/item/gem.png": noise(3),
    }
    return pack_metadata() | {f"assets/m/{path}": content for path, content in assets.items()}


def bedrock_manifest(kind="resources", **more):
    return {"manifest.json": {"header": {"name": "Ours"}, "modules": [{"type": kind}], **more}}


def keys(**entries):
    table = {
        key.replace("__", ":"): e if "textures" in e and isinstance(e, dict) else {"textures": e}
        for key, e in entries.items()
    }
    return {"textures/terrain_texture.json": lines({"texture_data": table})}


def flipbooks(*entries):
    return {"textures/flipbook_textures.json": lines(list(entries))}


def behaviour(name, instances, **components):
    components = {"minecraft:material_instances": instances} | {f"minecraft:{k}": v for k, v in components.items()}
    return lines({"minecraft:block": {"description": {"identifier": name}, "components": components}})


def bedrock_addon():
    resources = bedrock_manifest() | keys(m__ore="textures/blocks/ore", m__lava="textures/blocks/lava")
    resources |= flipbooks({"flipbook_texture": "textures/blocks/lava", "atlas_tile": "m:lava", "frames": [0, 2, 1]})
    resources |= {
        "blocks.json": lines({"format_version": [1, 1, 0], "m:lava": {"textures": "m:lava"}}),
        "textures/blocks/ore.png": noise(1),
        "textures/blocks/ore_mer.png": noise(2),
        "textures/blocks/ore.texture_set.json": texture_set(color="ore", metalness_emissive_roughness="ore_mer"),
        "textures/blocks/lava.png": noise(3, 16, 48),
    }
    blocks = bedrock_manifest("data") | {"blocks/ore.json": behaviour("m:ore", {"*": {"texture": "m:ore"}})}
    return {f"R/{path}": c for path, c in resources.items()} | {f"B/{path}": c for path, c in blocks.items()}


def texture_set(**layers):
    return lines({"minecraft:texture_set": layers})
