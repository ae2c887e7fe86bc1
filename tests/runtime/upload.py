"""Loads bakes under the GL library that is named, and reads them back. tests/cli/test_loaders.py runs it."""

import ctypes
import os
import sys

import atlasbake
import pytest

os.environ["PYOPENGL_PLATFORM"] = "egl"
from OpenGL import EGL, GL  # noqa: E402


def start(library):
    if library == "moderngl":
        import moderngl

        return moderngl.create_standalone_context(backend="egl")
    if library == "pyglet":
        import pyglet

        pyglet.options["headless"] = True
        return pyglet.window.Window(config=pyglet.gl.Config(major_version=3, minor_version=3))
    display = EGL.eglGetDisplay(EGL.EGL_DEFAULT_DISPLAY)
    EGL.eglInitialize(display, None, None)
    EGL.eglBindAPI(EGL.EGL_OPENGL_API)
    context = EGL.eglCreateContext(display, EGL.EGLConfig(), EGL.EGL_NO_CONTEXT, None)
    return EGL.eglMakeCurrent(display, EGL.EGL_NO_SURFACE, EGL.EGL_NO_SURFACE, context)


def read_back(texture, level, size, compressed=False):
    data = ctypes.create_string_buffer(size)
    GL.glBindTexture(GL.GL_TEXTURE_2D_ARRAY, texture)
    if compressed:
        from OpenGL.raw.GL.VERSION.GL_1_3 import glGetCompressedTexImage

        glGetCompressedTexImage(GL.GL_TEXTURE_2D_ARRAY, level, data)
    else:
        from OpenGL.raw.GL.VERSION.GL_1_0 import glGetTexImage

        glGetTexImage(GL.GL_TEXTURE_2D_ARRAY, level, GL.GL_RGBA, GL.GL_UNSIGNED_BYTE, data)
    return data.raw


def assert_holds(texture, path, map="color"):
    atlas = atlasbake.open(path)
    pixels = atlasbake.Pixels.open(atlas, path, map=map)
    for level in range(atlas.layout().levels):
        assert read_back(texture, level, len(pixels.level(level)), pixels.encoding() != "rgba8") == pixels.level(level)


def share_kept(loaded, path):
    """Paints over the first level and reloads. Gives the share of that level that the reload left alone."""
    layout, pixels = loaded.atlas().layout(), atlasbake.Pixels.open(atlasbake.open(path), path)
    size, is_compressed = len(pixels.level(0)), pixels.encoding() != "rgba8"
    GL.glPixelStorei(GL.GL_UNPACK_ROW_LENGTH, 0)
    GL.glBindTexture(GL.GL_TEXTURE_2D_ARRAY, loaded.texture())
    place = GL.GL_TEXTURE_2D_ARRAY, 0, 0, 0, 0, layout.page_width(), layout.page_height(), layout.pages
    if is_compressed:
        from OpenGL.raw.GL.VERSION.GL_1_3 import glCompressedTexSubImage3D

        glCompressedTexSubImage3D(*place, GL.GL_COMPRESSED_RGBA_BPTC_UNORM, size, b"\x55" * size)
    else:
        GL.glTexSubImage3D(*place, GL.GL_RGBA, GL.GL_UNSIGNED_BYTE, b"\x55" * size)
    loaded.reload(path)
    return read_back(loaded.texture(), 0, size, is_compressed).count(b"\x55" * 4) * 4 / size


with pytest.raises(atlasbake.Error) as refusal:
    atlasbake.gl.load("autumn.atlas")
assert refusal.value.code == "no_context"
context = start(sys.argv[1])

GL.glPixelStorei(GL.GL_UNPACK_ROW_LENGTH, 5)
loaded = atlasbake.gl.load("autumn.atlas")
assert (GL.glGetIntegerv(GL.GL_UNPACK_ROW_LENGTH), GL.glGetIntegerv(GL.GL_TEXTURE_BINDING_2D_ARRAY)) == (5, 0)
name = loaded.texture()
assert_holds(name, "autumn.atlas")
loaded.reload("bc7.atlas")
with pytest.raises(atlasbake.Error, match="absent.atlas"):
    loaded.reload("absent.atlas")
assert_holds(name, "bc7.atlas")
assert_holds(loaded.texture("normal"), "bc7.atlas", "normal")
assert not loaded.is_outdated()
os.utime("bc7.atlas", (1, 1))
assert loaded.is_outdated()
for before, after in [("assets/blocks.atlas", "edited.atlas"), ("bc7.atlas", "bc7-edited.atlas")]:
    loaded.reload(before)
    loaded.reload(after)
    assert_holds(name, after)
    assert 0.9 < share_kept(loaded, before) < 1
loaded.reset()
assert not GL.glIsTexture(name)

manager = atlasbake.TextureManager(16, 16, 256)
manager.add_texture("water")
manager.generate_mipmaps()
assert_holds(manager.texture_array, "assets/blocks.atlas")
atlas, layer = manager.atlas(), manager.textures.index("water")
manager.animate(atlas.step(atlas.id("water"), 0).ticks / 20)
second = atlas.step(atlas.id("water"), 1).tile
layers = read_back(manager.texture_array, 0, 1024 * atlas.layout().pages)
assert layer != second and layers[1024 * layer :][:1024] == layers[1024 * second :][:1024]
with pytest.raises(atlasbake.Error, match="--layout layers"):
    manager.reload("bc7.atlas")
manager.reload("edited.atlas")
assert_holds(manager.texture_array, "edited.atlas")
manager.reload("autumn.atlas")
assert_holds(manager.texture_array, "autumn.atlas")
print("passed")
