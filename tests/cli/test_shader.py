"""The shader that docs/reference/shaders.md prints, drawn on Mesa as it stands there."""

import importlib
import re

import moderngl
import numpy as np
import pytest
from kit import BLUE, GREEN, RED, ROOT, bake, flat, write

SIDE = 512
LIBRARY = (ROOT / "src/runtime/atlasbake.glsl").read_text()
FRAGMENT = re.search(r"```glsl\n(.*?)```", (ROOT / "docs/reference/shaders.md").read_text(), re.S)[1]
VERTEX = """#version 330 core
uniform uint texture_id;
in vec4 corner;
flat out uint id;
centroid out vec2 uv;
void main() { gl_Position = vec4(corner.xy, 0, 1); uv = corner.zw; id = texture_id; }
"""


@pytest.fixture
def context():
    made = moderngl.create_standalone_context(backend="egl")
    yield made
    made.release()


def scattered_quads(seed):
    """Squares of 8 to 44 pixels at every angle, each in a cell of 64, as rows of x, y, u and v."""
    random = np.random.default_rng(seed)
    uvs = np.array([(0, 0), (1, 0), (0, 1), (0, 1), (1, 0), (1, 1)])
    for place in np.ndindex(8, 8):
        angle, size = random.uniform(0, 2 * np.pi), random.uniform(8, 44)
        turn = np.array([(np.cos(angle), np.sin(angle)), (-np.sin(angle), np.cos(angle))])
        pixels = (uvs - 0.5) * size @ turn + 64 * np.array(place) + 32
        yield np.hstack([pixels / SIDE * 2 - 1, uvs])


def draw(context, program, quads):
    canvas, resolved = (context.simple_framebuffer((SIDE, SIDE), samples=samples) for samples in (4, 0))
    canvas.use()
    canvas.clear()
    context.vertex_array(program, context.buffer(np.vstack(quads).astype("f4")), "corner").render()
    context.copy_framebuffer(resolved, canvas)
    return np.frombuffer(resolved.read(components=4), np.uint8).reshape(SIDE, SIDE, 4)


def heights_drawn(picture, quads):
    """The v at the centre of each pixel that is not clear."""
    rows, columns = np.nonzero(picture[..., 3])
    centres = np.c_[(np.c_[columns, rows] + 0.5) / SIDE * 2 - 1, np.ones(len(rows))]
    to_v = np.array([np.linalg.solve(np.c_[quad[:3, :2], np.ones(3)], quad[:3, 3]) for quad in quads])
    return (centres * to_v[columns // 64 * 8 + rows // 64]).sum(1)


@pytest.mark.parametrize("layout", ["layers", "grid", "packed"])
def test_multisampling_floats_no_dashes_above_a_plant(context, monkeypatch, layout):
    plant = flat(GREEN)
    plant[:8, :, 3] = 0
    bake("-p", write("p", {"a.png": flat(RED), "plant.png": plant, "z.png": flat(BLUE)}), "--layout", layout)
    monkeypatch.syspath_prepend(ROOT / "src/loaders/python")
    loaded = importlib.import_module("atlasbake").gl.load("out/a.atlas")
    loaded.bind(unit=0, lookup_unit=1)
    program = context.program(vertex_shader=VERTEX, fragment_shader=f"#version 330 core\n{LIBRARY}{FRAGMENT}")
    program["atlas"], program["lookup"], program["texture_id"] = 0, 1, loaded.atlas().id("plant")
    # It takes many edges to meet a sample that only the snapping of the corners puts inside.
    for seed in range(20):
        quads = list(scattered_quads(seed))
        picture = draw(context, program, quads)
        assert not picture[..., [0, 2]].any(), "a neighbour bleeds in"
        heights = heights_drawn(picture, quads)
        assert len(heights) > 5000 and (heights > 0.75).sum() == 0
