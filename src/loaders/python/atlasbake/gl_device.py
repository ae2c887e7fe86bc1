"""Calls into the GL context that is current, whichever library made it."""

import contextlib
import ctypes
import functools
import re
import sys
from collections.abc import Callable, Iterator
from ctypes import c_char_p, c_int, c_uint, c_void_p
from typing import Any

from .facts import Encoding
from .files import Error
from .layout import TexelRect

ProcLoader = Callable[[str], int | None]
"""A loader returns the address of the GL function with a given name, as glfw.get_proc_address does."""

TEXTURE_2D, TEXTURE_2D_ARRAY = 0x0DE1, 0x8C1A
RGBA, UNSIGNED_BYTE = 0x1908, 0x1401
FORMATS = {"rgba8": (0x8058, 0x8C43), "bc7": (0x8E8C, 0x8E8D), "bc3": (0x83F3, 0x8C4F), "astc": (0x93B0, 0x93D0)}
_BINDINGS = {TEXTURE_2D: 0x8069, TEXTURE_2D_ARRAY: 0x8C1D}
_UNPACK_BUFFER, _UNPACK_BUFFER_BINDING = 0x88EC, 0x88EF
# An upload needs these values for the alignment, row length, image height, and skipped rows, pixels and images.
_UNPACK_STATE = {0x0CF5: 4, 0x0CF2: 0, 0x806E: 0, 0x0CF3: 0, 0x0CF4: 0, 0x806D: 0}
_EXTENSIONS = {"bc7": "texture_compression_bptc", "bc3": "texture_compression_s3tc", "astc": "compression_astc_ldr"}


@functools.cache
def _system_loader() -> ProcLoader:
    def exported(library: ctypes.CDLL, name: str) -> int | None:
        return ctypes.cast(getattr(library, name), c_void_p).value if hasattr(library, name) else None

    def through(function: Any) -> ProcLoader:
        function.restype, function.argtypes = c_void_p, [c_char_p]
        return lambda name: int(function(name.encode()) or 0)

    if sys.platform == "win32":
        library = ctypes.WinDLL("opengl32")
        later = through(library.wglGetProcAddress)  # This finds only the functions after GL 1.1.
        return lambda name: exported(library, name) or later(name)
    if sys.platform == "darwin":
        return functools.partial(exported, ctypes.CDLL("/System/Library/Frameworks/OpenGL.framework/OpenGL"))
    # The functions from either library call into the current context, whether EGL or GLX made it.
    for file, name in [("libEGL.so.1", "eglGetProcAddress"), ("libGL.so.1", "glXGetProcAddressARB")]:
        with contextlib.suppress(OSError):
            return through(getattr(ctypes.CDLL(file), name))
    raise Error("no_context", "found neither libEGL nor libGL; pass your window library's function as `loader`")


def pointer_to(data: memoryview | bytes) -> Any:
    if isinstance(data, bytes):
        return data
    return bytes(data) if data.readonly else (ctypes.c_char * len(data)).from_buffer(data)


class Device:
    def __init__(self, loader: ProcLoader | None) -> None:
        find = loader or _system_loader()
        prototype = getattr(ctypes, "WINFUNCTYPE", ctypes.CFUNCTYPE)

        def function(name: str, result: Any, integers: int, *more: Any) -> Any:
            if not (address := find(name)):
                raise Error("no_context", f"cannot find {name}; make a context of OpenGL 3.3 or ES 3.0 current")
            return prototype(result, *[c_uint] * integers, *more)(address)

        description = (function("glGetString", c_char_p, 1)(0x1F02) or b"").decode(errors="replace")
        if not (version := re.search(r"(\d)\.(\d)", description)):
            raise Error("no_context", "no GL context is current on this thread; make one current before loading")
        self._version, self._embedded = int(version[1] + version[2]), description.startswith("OpenGL ES")
        if self._version < 30:
            raise Error("no_context", f"the context is '{description}'; ask for OpenGL 3.3 or OpenGL ES 3.0")
        self._get_string_at = function("glGetStringi", c_char_p, 2)
        self._get_error = function("glGetError", c_uint, 0)
        self._get_integers = function("glGetIntegerv", None, 1, c_void_p)
        self._pixel_store = function("glPixelStorei", None, 2)
        self._bind_buffer = function("glBindBuffer", None, 2)
        self._gen_textures = function("glGenTextures", None, 1, c_void_p)
        self._delete_textures = function("glDeleteTextures", None, 1, c_void_p)
        self.active_texture = function("glActiveTexture", None, 1)
        self.bind_texture = function("glBindTexture", None, 2)
        self.tex_parameter = function("glTexParameteri", None, 3)
        self.tex_image_2d = function("glTexImage2D", None, 8, c_void_p)
        self.tex_image_3d = function("glTexImage3D", None, 9, c_void_p)
        self._tex_sub_image_3d = function("glTexSubImage3D", None, 10, c_void_p)
        self.compressed_tex_image_3d = function("glCompressedTexImage3D", None, 8, c_void_p)
        self._compressed_tex_sub_image_3d = function("glCompressedTexSubImage3D", None, 10, c_void_p)

    def integer(self, name: int) -> int:
        value = c_int()
        self._get_integers(name, ctypes.byref(value))
        return value.value

    def new_texture(self) -> int:
        name = c_uint()
        self._gen_textures(1, ctypes.byref(name))
        return name.value

    def delete_texture(self, name: int) -> None:
        self._delete_textures(1, ctypes.byref(c_uint(name)))

    def write_rect(self, level: int, rect: TexelRect, format: int, data: memoryview | bytes) -> None:
        """Replaces a part of the bound array texture."""
        place = TEXTURE_2D_ARRAY, level, rect.x, rect.y, rect.page, rect.width, rect.height, 1
        if format in FORMATS["rgba8"]:
            self._tex_sub_image_3d(*place, RGBA, UNSIGNED_BYTE, pointer_to(data))
        else:
            self._compressed_tex_sub_image_3d(*place, format, len(data), pointer_to(data))

    def take_error(self) -> int:
        errors = [int(self._get_error()) for _ in range(8)]  # A lost context reports errors for ever.
        return errors[0]

    def missing_extension(self, encoding: Encoding) -> str | None:
        in_core = ("astc", 32) if self._embedded else ("bc7", 42)
        if encoding == "rgba8" or (encoding == in_core[0] and self._version >= in_core[1]):
            return None
        listed = (self._get_string_at(0x1F03, index).decode() for index in range(self.integer(0x821D)))
        return None if any(name.endswith(_EXTENSIONS[encoding]) for name in listed) else _EXTENSIONS[encoding]

    @contextlib.contextmanager
    def uploading(self) -> Iterator[None]:
        """Sets a plain unpack state, and afterwards restores that state and the bindings."""
        buffer = self.integer(_UNPACK_BUFFER_BINDING)
        bound = {target: self.integer(binding) for target, binding in _BINDINGS.items()}
        unpack = {name: self.integer(name) for name in _UNPACK_STATE}
        self._bind_buffer(_UNPACK_BUFFER, 0)
        for name, value in _UNPACK_STATE.items():
            self._pixel_store(name, value)
        try:
            yield
        finally:
            for name, value in unpack.items():
                self._pixel_store(name, value)
            for target, name in bound.items():
                self.bind_texture(target, name)
            self._bind_buffer(_UNPACK_BUFFER, buffer)
