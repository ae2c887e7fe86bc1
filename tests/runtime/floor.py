"""Draws the Vulkan example's scene with its own shaders, but in GL: floor.py BAKE.atlas PICTURE.ppm"""

import re
import sys
from pathlib import Path

import moderngl
from atlasbake import gl

ROOT = Path(__file__).resolve().parents[2]


def shader(stage):
    text = (ROOT / f"examples/vulkan/floor.{stage}").read_text().replace("gl_VertexIndex", "gl_VertexID")
    text = re.sub(r"(?s)#extension.*?\.glsl.", lambda _: (ROOT / "src/runtime/atlasbake.glsl").read_text(), text)
    return re.sub(
        r"layout\(push_constant\) uniform Scene (\{.*\}) scene", r"struct Scene \1; uniform Scene scene", text
    )


context = moderngl.create_standalone_context(require=450, backend="egl")
target = context.simple_framebuffer((512, 512))
target.use()
target.clear()
program = context.program(vertex_shader=shader("vert"), fragment_shader=shader("frag"))
loaded = gl.load(sys.argv[1], gl.Options(min_filter=moderngl.NEAREST_MIPMAP_LINEAR))
loaded.bind(0, 1)
program["scene.textures"], program["scene.ticks"] = loaded.atlas().texture_count(), 25
context.vertex_array(program, []).render(vertices=16 * 64 * 6)
Path(sys.argv[2]).write_bytes(b"P6 512 512 255\n" + target.read())
