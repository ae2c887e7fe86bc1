"""Times the Python package's load against a bare upload of the same levels from memory.

PYTHONPATH=src/loaders/python python3 tests/bench/loaders.py out/photo256.atlas
"""

import statistics
import sys
import time

import atlasbake
import moderngl
from atlasbake.gl_device import TEXTURE_2D_ARRAY, Device, pointer_to

context = moderngl.create_standalone_context(backend="egl")
device, atlas = Device(None), atlasbake.open(sys.argv[1])
layout, pixels = atlas.layout(), atlasbake.Pixels.open(atlas, sys.argv[1])
levels = [pointer_to(pixels.level(level)) for level in range(layout.levels)]


def bare():
    device.bind_texture(TEXTURE_2D_ARRAY, name := device.new_texture())
    device.tex_parameter(TEXTURE_2D_ARRAY, 0x813D, layout.levels - 1)
    for level, data in enumerate(levels):
        size = layout.page_width(level), layout.page_height(level), layout.pages
        device.tex_image_3d(TEXTURE_2D_ARRAY, level, 0x8058, *size, 0, 0x1908, 0x1401, data)
    return lambda: device.delete_texture(name)


def timed(upload):
    start = time.perf_counter()
    delete = upload()
    context.finish()
    elapsed = time.perf_counter() - start
    delete()
    return 1000 * elapsed


turns = [(timed(bare), timed(lambda: atlasbake.gl.load(sys.argv[1]).reset)) for _ in range(15)]
least, ours = map(statistics.median, zip(*turns, strict=True))
print(f"Python: {ours:.0f} ms = {ours / least:.2f} x uploading from memory ({least:.0f} ms)")
