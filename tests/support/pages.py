"""Draws many small pictures from one compiled scene, a frame each."""

import numpy as np

from support.flipbook import Flipbook, names, pixels, write_scene


def draw_pages(fb: Flipbook, pages: list[str], *options: object, size: tuple[int, int] = (100, 100), **scene: str) -> list[np.ndarray]:
    """Each page is some statements, drawn on black."""
    cases = "\n".join(f"case {number}: {{ {code} }} break;" for number, code in enumerate(pages))
    path = write_scene(f"fb_background(c, fb_gray(0));\nswitch (t.frame) {{\n{cases}\n}}", size=size, **scene)
    fb.run("render", path, "--frames", len(pages), "--out", "pages", "--clean", "--jobs", 1, *options)
    return [pixels(f"pages/{name}") for name in names("pages")]


def shape(kind: str, points: object) -> str:
    vertices = "".join(f"fb_vertex(c, fb_vec3({x}, {y}, 0));" for x, y in points)
    return f"fb_begin(c, FB_{kind}); {vertices} fb_end(c);"
