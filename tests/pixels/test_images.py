"""Images, SVG files and tables."""

import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from support.flipbook import TINY, pixels, psnr, save, write_scene

CARD = np.kron([[[255, 0, 0], [0, 255, 0]], [[0, 0, 255], [255, 255, 0]]], np.ones((16, 16, 1))).astype(int)
LOGO = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 40 30"><style>@import "ink.css";</style>
  <filter id="f"><feGaussianBlur stdDeviation=".6"/></filter><circle cx="30" cy="9" r="6" fill="#fc0" filter="url(#f)"/>
  <path d="M2 18C9-9 20 30 24 4" fill="none" class="ink"/><image href="../my%20card.png" x="2" y="2" width="6" height="6"/>
  DOT<text x="2" y="27" font-size="8" font-family="FAMILY" fill="#fff">Logo</text></svg>"""


@pytest.mark.parametrize("y_down", [False, True])
def test_images_are_upright_cropped_and_tinted(fb, y_down):
    save("card.png", CARD)
    Image.open("card.png").save("card.webp", lossless=True)
    exif = Image.Exif()
    exif[0x112] = 6
    Image.open("card.png").rotate(90).save("card.jpg", quality=100, subsampling=0, exif=exif)
    top = """static FbTexture png, webp, jpeg;
        static void setup(FbRandom *r) { png = fb_load_texture("card.png"), webp = fb_load_texture("card.webp"), jpeg = fb_load_texture("card.jpg"); }"""
    camera = "fb_camera_top_left(c);" if y_down else "fb_camera_2d(c); fb_translate(c, -128, -16, 0);"
    picture = fb.draw(camera + """
        FbColor copy[32 * 32];
        for (int i = 0; i < 32 * 32; i++)
            copy[i] = fb_image_pixel(png, i % 32, i / 32);
        fb_texture(c, png);
        fb_rect(c, 0, 0, 32, 32);
        fb_fill(c, fb_rgb(0x123456));
        fb_stroke(c, fb_gray(1));
        fb_lights(c);
        fb_image(c, png, 32, 0, 32, 32);
        fb_image(c, webp, 64, 0, 32, 32);
        fb_image(c, jpeg, 96, 0, 32, 32);
        fb_image(c, fb_image_from_colors(32, 32, copy), 128, 0, 32, 32);
        fb_image(c, fb_image_from_bytes(1, 1, (uint8_t[]){ 10, 20, 200, 255 }), 160, 0, 32, 32);
        fb_image_crop(c, png, (FbBox){ 16, 0, 16, 16 }, 192, 0, 32, 32);
        fb_tint(c, (FbColor){ 1, 0.5f, 0, 0.5f });
        fb_image(c, png, 224, 0, 32, 32);""", top=top, fields=".setup = setup", size=(256, 32))
    expected = [CARD] * 5 + [[10, 20, 200], [0, 255, 0], CARD * [0.5, 0.25, 0]]
    assert [index for index, cell in enumerate(np.hsplit(picture, 8)) if np.abs(cell - expected[index]).max() > 2] == []


def test_an_svg_is_sharp_ignores_installed_fonts_and_has_its_links_in_the_recipe(fb):
    save("my card.png", CARD)
    Path("art").mkdir()
    Path("art/ink.css").write_text(".ink { stroke: #0cf; stroke-width: 1.3 }")
    Path("art/dot.svg").write_text('<svg xmlns="http://www.w3.org/2000/svg" width="4" height="4"><circle cx="2" cy="2" r="2" fill="red"/></svg>')
    linked = LOGO.replace("DOT", '<image href="dot.svg" x="26" y="18" width="12" height="8"/>')
    Path("art/logo.svg").write_text(linked.replace("FAMILY", "DejaVu Serif"))  # installed, but not the scene's
    shutil.copy("my card.png", "card.png")
    shutil.copy("art/ink.css", "ink.css")
    Path("plain.svg").write_text(LOGO.replace("FAMILY", "DejaVu Sans").replace("../my%20", "").replace("DOT", '<circle cx="32" cy="22" r="4" fill="red"/>'))
    write_scene("fb_background(c, fb_gray(0)); fb_camera_2d(c); fb_svg(c, logo, -fb_svg_width(logo), -15, 80, fb_svg_height(logo));",
                'static FbSvg logo; static void setup(FbRandom *r) { logo = fb_load_svg("art/logo.svg"); }', ".setup = setup", (40, 30))
    for width in (80, 1000):
        subprocess.run(["rsvg-convert", "-w", str(width), "-b", "black", "-o", "theirs.png", "plain.svg"], check=True)
        assert psnr(fb.picture("scene.c", "--size", f"{width}x{width * 3 // 4}"), pixels("theirs.png")[..., :3]) > 45
    job = ["render", "scene.c", "--frames", 2, "--out", "frames"]
    fb.run(*job)
    assert fb.json(*job, "--resume")["drawn"] == 0
    Path("art/ink.css").write_text(".ink { stroke: red }")
    assert fb.json(*job, "--resume")["drawn"] == 2


def test_a_table_reads_the_same_however_it_was_saved(fb):
    Path("clean.csv").write_bytes('Race,"Smith, ""Jo""",Zoë\n1,5,2.5\n2,,9\n'.encode())
    Path("excel.csv").write_bytes('\ufeffRace;"Smith, ""Jo""";Zoë\r\n\r\n1; 5 ;"2.5"\r\n2;;9\r\n;;\r\n'.encode())
    Path("tabs.csv").write_bytes('Race\tSmith, "Jo"\tZoë\r1\t5\t2.5\r2\t\t9'.encode())
    pictures = [fb.picture("chart", "--set", f"data={name}.csv", "--start", 300, *TINY) for name in ("clean", "excel", "tabs")]
    assert pictures[0].std() > 10 and all((picture == pictures[0]).all() for picture in pictures)
