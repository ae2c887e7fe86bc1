"""Gives the sampling functions. Put them after your shader's `#version 330 core` or `#version 300 es` line."""

from importlib import resources


def fragment_source() -> str:
    return (resources.files("atlasbake") / "atlasbake.glsl").read_text(encoding="utf-8")


def vertex_source() -> str:
    return "#define ATLASBAKE_VERTEX_SHADER\n" + fragment_source()
