"""Text, against Pillow's drawn twelve times as large and reduced."""

import shutil
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont
from support.docs import code_blocks
from support.flipbook import pixels, psnr, write_scene

FONTS = Path("/usr/share/fonts/truetype")
SANS, SERIF = FONTS / "dejavu/DejaVuSans.ttf", FONTS / "dejavu/DejaVuSerif.ttf"
VARIABLE = next(FONTS.glob("inter*/Inter-roman.var.ttf"), None) or next(FONTS.glob("inter*/InterVariable.ttf"))
WIDTH, ROW, FINE = 420, 48, 12


def pillow(text, file, size, x, weight=None, **options):
    font = ImageFont.truetype(str(file), size * FINE, layout_engine=ImageFont.Layout.RAQM)
    if weight:
        font.set_variation_by_axes([weight if axis["name"] in (b"Weight", "Weight") else axis["default"] for axis in font.get_variation_axes()])
    image = Image.new("L", (WIDTH * FINE, ROW * FINE))
    ImageDraw.Draw(image).text((round(x * FINE), 34 * FINE), text, 255, font, **{"anchor": "ls", **options})
    return np.asarray(image.reduce(FINE)).astype(int)


# The text, its size and x, what else the scene does, and what else Pillow is told.
CASES = [
    ("AVATAR Wave To office fjord", 26, 5, "", {}),
    ("Sphinx of black quartz, judge my vow", 11, 5.25, "", {}),
    ("Tiếng Việt q\u0323\u0307 Ελληνικά Жук", 24, 5.5, "", {}),
    ("שלום עולם", 30, 9, "", {}),
    ("مرحبا بالعالم لا", 28, 9, "", {}),
    ("one שתיים (3) أربعة five", 24, 5, "", {}),
    ("Centred office", 28, 210, "fb_text_align(c, FB_ALIGN_CENTER, FB_BASELINE);", {"anchor": "ms"}),
    ("office waffle", 28, 5, 'fb_font_feature(c, "liga", 0);', {"features": ["-liga"]}),
    ("Serif, from a file", 30, 5, "fb_font(c, serif, 30);", {"file": SERIF}),
    ("Variable weight", 30, 5, 'fb_font(c, variable, 30); fb_font_axis(c, "wght", 750);', {"file": VARIABLE, "weight": 750}),
    ("שלום", 30, 5, "fb_font(c, both, 30);", {}),
]


def test_text_matches_pillow(fb):
    shutil.copy(SERIF, "serif.ttf")
    shutil.copy(VARIABLE, "variable.ttf")
    top = """static FbFont serif, variable, both;
        static void setup(FbRandom *r) {
            serif = fb_load_font("serif.ttf"), variable = fb_load_font("variable.ttf"), both = fb_font_fallback(serif, FB_SANS);
        }"""
    code = "".join(f'fb_push(c); fb_text_size(c, {size}); {extra} fb_text(c, {x}, {ROW * row + 34}, "{text}"); fb_pop(c);\n'
                   for row, (text, size, x, extra, _) in enumerate(CASES))
    ours = fb.draw("fb_camera_top_left(c);\n" + code, top=top, fields=".setup = setup", size=(WIDTH, ROW * len(CASES)))[..., 0]
    scores = {text: round(psnr(ours[ROW * row : ROW * (row + 1)], pillow(text, **{"file": SANS, "size": size, "x": x, **options})), 1)
              for row, (text, size, x, _, options) in enumerate(CASES)}
    print(scores)
    assert {text: score for text, score in scores.items() if score < 33} == {}


def test_every_way_to_letter_gives_the_same_word_and_it_glides(fb):
    code = """
        const char *word = "Váfflé 42";
        fb_camera_2d(c);
        fb_font(c, FB_SANS, 20);
        fb_translate(c, -55, 185, 0);
        fb_textf(c, 0, 0, "Váfflé %d", 42);
        fb_path(c, fb_text_path(c, 0, -30, word));
        FbGlyphs glyphs = fb_text_glyphs(c, 0, -60, word);
        for (int i = 0; i < glyphs.count; i++) {
            fb_push(c);
            fb_translate(c, glyphs.items[i].x, glyphs.items[i].y, 0);
            fb_path(c, glyphs.items[i].path);
            fb_pop(c);
        }
        fb_text_along(c, fb_path_from_svg("M0-90h9"), 0, word);
        fb_push(c);
        fb_translate(c, 0, -120, 0);
        fb_scale(c, 1e3f, 1e3f, 1);
        fb_path(c, fb_path_from_text(FB_SANS, 0.02f, word));
        fb_pop(c);
        fb_text_align(c, FB_ALIGN_RIGHT, FB_BASELINE);
        for (int i = 0; i < 9; i++)
            fb_text(c, fb_text_width(c, word) + 0.1f * i, -150 - 30 * i, word);"""
    rows = fb.draw(code, size=(120, 420))[..., 0].reshape(14, 30, 120)
    assert rows[0, 9:25].sum() > 0.99 * rows[0].sum() > 40000  # upright: it stands on the baseline
    assert min(psnr(rows[0], row) for row in rows[1:6]) > 45
    middles = [(row.sum(0) * np.arange(120)).sum() / row.sum() for row in rows[5:]]
    assert np.abs(np.diff(middles) - 0.1).max() < 0.04


def test_the_guide_runs_as_written(fb):
    for language, text in code_blocks("flat.md"):
        if language == "c":
            Path("card.c").write_text(text)
        else:
            fb.shell(text)
    assert all(pixels(name).std() > 10 for name in ("card.png", "cups.png"))


def test_bad_input_is_refused_by_name(fb):
    Path("cut.ttf").write_bytes(SANS.read_bytes()[:9000])
    Path("cut.jpg").write_bytes(b"\xff\xd8\xff\xe0\0\x10JFIF")
    Path("open.svg").write_text("<svg>\n<g></svg>")
    Path("far.svg").write_text('<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><image href="https://example.invalid/a.png"/></svg>')
    Path("han.svg").write_text('<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><text>日</text></svg>')
    Path("short.csv").write_text("a,b\n1,2\n3\n")
    Path("words.csv").write_text("a,b\n1,two\n")
    faults = [
        ('fb_load_font("cut.ttf");', "", "cut.ttf"),
        ('fb_load_texture("cut.jpg");', "", "cut.jpg"),
        ('fb_load_svg("open.svg");', "", ["open.svg", "line 2"]),
        ('fb_load_svg("far.svg");', "", ["far.svg", "nothing is fetched"]),
        ('svg = fb_load_svg("han.svg");', "fb_svg(c, svg, 0, 0, 9, 9);", ["han.svg", "U+65E5"]),
        ('fb_load_table("short.csv");', "", ["short.csv", "line 3"]),
        ('fb_table_number(fb_load_table("words.csv"), 0, 1);', "", ["words.csv", "line 2", "two"]),
        ("", 'fb_text(c, 0, 0, "a日");', ["fb_text", "'日' (U+65E5)"]),
        ("", r'fb_text(c, 0, 0, "caf\xe9");', ["byte 4", "not UTF-8"]),
        ("", 'fb_font_axis(c, "wght", 700);', ["DejaVu Sans", "no axis 'wght'"]),
        ("", 'fb_svg_path(c, "M0 0 L1O 5");', ["fb_svg_path", "character 8"]),
        ("", "fb_push(c); fb_clip_rect(c, 0, 0, 9, 9);", ["clip", "fb_pop"]),
        ("path = fb_path_new();", "fb_line_to(path, 1, 1);", ["fb_line_to", "made in setup"]),
        ("", "fb_stroke(c, fb_gray(1)); fb_dash(c, 1e-6f, 1e-6f, 0); fb_circle(c, 0, 0, 40);", "limit"),
    ]
    setup, draw = ("".join(f"if (fault == {i}) {{ {fault[part]} }}\n" for i, fault in enumerate(faults)) for part in (0, 1))
    write_scene(draw, f"static int fault; static FbSvg svg; static FbPath path;\nstatic void setup(FbRandom *r) {{ {setup} }}",
                '.setup = setup, .params = { FB_PARAM(fault, "") }')
    for index, (_, _, words) in enumerate(faults):
        fb.refuses("render", "scene.c", "--set", f"fault={index}", "--out", "a.png", saying=words)
