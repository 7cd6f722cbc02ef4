"""Seeded random shapes, strokes and transforms, against Cairo, against formulas, and in slow motion."""

import cairo
import numpy as np
import pytest
from support.flipbook import psnr, write_scene
from support.pages import draw_pages, shape

WIDTH, HEIGHT, FINE = 150, 90, 8  # across a tile's border both ways
FLAT = "fb_camera_2d(c);"
JOINS = {"MITER": cairo.LINE_JOIN_MITER, "ROUND": cairo.LINE_JOIN_ROUND, "BEVEL": cairo.LINE_JOIN_BEVEL}
CAPS = {"ROUND": cairo.LINE_CAP_ROUND, "SQUARE": cairo.LINE_CAP_SQUARE, "BUTT": cairo.LINE_CAP_BUTT}


class Drawing:
    """One shape, as a scene's statements and as Cairo draws it eight times as large."""

    def __init__(self, random):
        self.surface = cairo.ImageSurface(cairo.FORMAT_RGB24, WIDTH * FINE, HEIGHT * FINE)
        self.pen = cairo.Context(self.surface)
        self.pen.set_tolerance(0.01)
        self.pen.set_miter_limit(4)
        self.pen.scale(FINE, -FINE)
        self.pen.translate(WIDTH / 2, -HEIGHT / 2)
        self.pen.save()
        x, y, angle = random.uniform(-25, 25), random.uniform(-15, 15), random.uniform(0, 7)
        across = random.uniform(0.6, 1.4)
        down = random.choice([across, -across, random.uniform(0.4, 1.4)])
        self.pen.translate(x, y)
        self.pen.rotate(angle)
        self.pen.scale(across, down)
        self.code = f"fb_translate(c, {x}, {y}, 0); fb_rotate_z(c, {angle}); fb_scale(c, {across}, {down}, 1);"
        self.random, self.rule = random, cairo.FILL_RULE_WINDING

    def paint(self, body, fills, strokes, join=None):
        random = self.random
        self.pen.restore()  # widths do not follow the matrix
        fill, stroke = [(*random.uniform(0.3, 1, 3), random.choice([1, 0.6])) for _ in range(2)]
        self.code += "fb_fill(c, (FbColor){ %f, %f, %f, %f });" % fill if fills else "fb_no_fill(c);"
        if fills:
            self.pen.set_source_rgba(*fill)
            self.pen.set_fill_rule(self.rule)
            self.pen.fill_preserve()
        if strokes:
            width, join, cap = random.choice([0.4, 1, 2.2, 7, 18]), join or random.choice(list(JOINS)), random.choice(list(CAPS))
            self.code += "fb_stroke(c, (FbColor){ %f, %f, %f, %f });" % stroke
            self.code += f"fb_stroke_width(c, {width}); fb_stroke_join(c, FB_JOIN_{join}); fb_stroke_cap(c, FB_CAP_{cap});"
            self.pen.set_source_rgba(*stroke)
            self.pen.set_line_width(width)
            self.pen.set_line_join(JOINS[join])
            self.pen.set_line_cap(CAPS[cap])
            self.pen.stroke()
        self.code += body
        fine = np.ndarray((HEIGHT, FINE, WIDTH, FINE, 4), np.uint8, self.surface.get_data())
        self.expected = fine[..., 2::-1].sum(axis=1, dtype=np.uint16).sum(axis=2) / FINE**2
        return self


def polyline(random, kind, count):
    drawing, points = Drawing(random), random.uniform(-40, 40, (count, 2)).round(3)
    for point in points:
        drawing.pen.line_to(*point)
    is_surface = kind in ("POLYGON", "QUADS", "TRIANGLES")
    if is_surface or kind == "LINE_LOOP":
        drawing.pen.close_path()
    if is_surface and random.random() < 0.5:
        drawing.rule = cairo.FILL_RULE_EVEN_ODD
        drawing.code += "fb_fill_rule(c, FB_EVEN_ODD);"
    return drawing.paint(shape(kind, points), is_surface, not is_surface or random.random() < 0.5)


def ellipse(random):
    drawing, radius = Drawing(random), random.choice([1.2, 5, 14, 38])
    other = random.choice([radius, radius, radius * random.uniform(0.2, 1)])
    for angle in np.linspace(0, 2 * np.pi, 360, endpoint=False):
        drawing.pen.line_to(radius * np.cos(angle), other * np.sin(angle))
    drawing.pen.close_path()
    strokes = random.random() < 0.7
    return drawing.paint(f"fb_ellipse(c, 0, 0, {radius}, {other});", not strokes or random.random() < 0.5, strokes, "ROUND")


def rectangle(random):
    drawing, (width, height) = Drawing(random), random.uniform(20, 75, 2)
    drawing.pen.rectangle(-width / 2, -height / 2, width, height)
    return drawing.paint(f"fb_rect(c, {-width / 2}, {-height / 2}, {width}, {height});", random.random() < 0.7, True)


KINDS = {
    "line": lambda random: polyline(random, "LINES", 2),
    "strip": lambda random: polyline(random, "LINE_STRIP", random.integers(3, 7)),
    "loop": lambda random: polyline(random, "LINE_LOOP", random.integers(3, 6)),
    "quad": lambda random: polyline(random, "QUADS", 4),
    "polygon": lambda random: polyline(random, "POLYGON", random.integers(3, 9)),
    "ellipse": ellipse,
    "rectangle": rectangle,
}


@pytest.mark.parametrize("camera", [FLAT, ""], ids=["flat", "perspective"])
def test_random_shapes_match_cairo(fb, camera):
    random = np.random.default_rng(len(camera))
    drawings = [(kind, make(random)) for kind, make in KINDS.items() for _ in range(12)]
    pages = [camera + drawing.code for _, drawing in drawings]
    for samples, least, typical in ((4, 33, 46), (256, 44, 60)):
        pictures = draw_pages(fb, pages, "--samples", samples, size=(WIDTH, HEIGHT))
        scores = [psnr(picture, drawing.expected) for (_, drawing), picture in zip(drawings, pictures)]
        assert min(scores) > least and np.median(scores) > typical, pages[np.argmin(scores)]
        # No pixel is missing, and none is extra.
        assert max(abs(picture - drawing.expected).max() for (_, drawing), picture in zip(drawings, pictures)) < 110


def test_random_layers_blend_as_their_formula_says(fb):
    random = np.random.default_rng(3)
    stacks = [np.hstack([random.random((count, 3)), most * random.random((count, 1))]) for count, most in
              [(3, 1), (12, 0.5), (60, 0.2), (200, 0.03), (300, 0.004)]]
    pages, expected = [], []
    for stack in stacks:
        color = np.zeros(3)
        for *paint, alpha in stack:
            color += (paint - color) * alpha
        table = "static const FbColor layers[] = { %s };" % ",".join("{ %f, %f, %f, %f }" % tuple(layer) for layer in stack)
        for draw in ("fb_plane(c, 30, 30);", "fb_circle(c, 0, 0, 9);", "fb_circle(c, 0, 0, 40);"):
            pages.append(f"{table} for (int i = 0; i < {len(stack)}; i++) {{ fb_fill(c, layers[i]); {draw} }}")
            expected.append(255 * color)
    for options in ([], ["--orbit", "30,20"]):
        assert abs(np.array([picture[50, 50] for picture in draw_pages(fb, pages, *options)]) - expected).max() < 1.5


def test_marks_keep_their_light_as_they_glide(fb):
    marks = {"fb_stroke_width(c, %s); fb_point(c, fb_vec3(0, 0, 0));" % width: np.pi * width**2 / 4 for width in (0.5, 1, 1.7, 2.5, 4)}
    marks["fb_circle(c, 0, 0, 0.4);"] = np.pi * 0.16
    marks["fb_ellipse(c, 0, 0, 2, 0.2);"] = np.pi * 0.4
    marks["fb_stroke_width(c, 0.3); fb_line(c, fb_vec3(-4, -3, 0), fb_vec3(4, 3, 0));"] = 3.07
    marks["fb_no_fill(c); fb_stroke(c, fb_gray(1)); fb_stroke_width(c, 0.5); fb_circle(c, 0, 0, 4);"] = 4 * np.pi
    row = "".join(f"fb_push(c); fb_translate(c, {20 * i - 80}, 0, 0); {code} fb_pop(c);" for i, code in enumerate(marks))
    # The small triangle makes some of the tiles take four samples.
    triangle = "fb_triangle(c, fb_vec3(-99, 9, 0), fb_vec3(99, 9, 0), fb_vec3(0, 9.7, 0));"
    pages = [f"{FLAT} {extra} fb_translate(c, {step * 0.13}, {step * 0.07}, 0); {row}" for step in range(8) for extra in ("", triangle)]
    pictures = np.array(draw_pages(fb, pages, size=(180, 20)))[:, 2:, :, 0]
    assert (pictures[0::2] == pictures[1::2]).all()
    light = pictures.reshape(16, 18, 9, 20).sum(axis=(1, 3)) / 255
    areas = np.tile(list(marks.values()), (16, 1))
    assert light[:, :-1] == pytest.approx(areas[:, :-1], rel=0.03, abs=0.01)
    assert light[:, -1] == pytest.approx(areas[:, -1], rel=0.06)  # a small ring is the difference of two discs


def test_nothing_pops_as_an_edge_turns(fb):
    """Between these frames no edge moves a fiftieth of a pixel, so few of its pixels may change."""
    code = FLAT + "fb_rotate_z(c, 0.09 + 0.0004 * t.frame); fb_plane(c, 60, 90);"
    raw = fb.run("render", write_scene("fb_background(c, fb_gray(0));" + code), "--frames", 450, "--raw", "--out", "-", errors=None).stdout
    frames = np.frombuffer(raw, np.uint8).reshape(-1, 100, 100, 4)[..., 0].astype(int)
    changes = (np.diff(frames, axis=0) != 0).sum(axis=(1, 2))
    assert 0 < changes.max() < 5 * changes.mean()  # a pattern that switches makes it 18 times
