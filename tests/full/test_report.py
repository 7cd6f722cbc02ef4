"""The report's page, in headless Chromium. tests/browser/report.js has the checks."""

import os
import shutil
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, PngImagePlugin
from support import node
from support.flipbook import ROOT, save, write_scene

pytestmark = pytest.mark.full

Y, X = np.mgrid[:200, :320]
PICTURE = np.stack([X % 256, Y % 256, (X * 7 + Y * 13) % 256], axis=-1)


def drive(check):
    """As a CI artifact: moved, and without the pictures that it was made from."""
    for folder in ("expected", "actual"):
        shutil.rmtree(folder, ignore_errors=True)
    shutil.move("report", "artifact")
    node.run("report.js", check, "artifact/index.html", ROOT / "out/report-screenshots")


@pytest.mark.parametrize("check", ["kinds", "pixels", "zoom", "address", "loading", "phone"])
def test_a_report_of_each_kind_of_failure(fb, check):
    save("picture.png", PICTURE)
    for folder in ("expected", "actual"):
        os.mkdir(folder)
        for frame in range(51):
            shutil.copy("picture.png", f"{folder}/{frame:05}.png")
    for frame in range(40):
        changed = PICTURE.copy()
        changed[20:26, 20:26] ^= 16
        changed[70, 100 + frame] = [255, 70, 0]
        save(f"actual/{frame:05}.png", changed)
    save("actual/00040.png", PICTURE[:, :300])
    os.remove("actual/00041.png")
    os.rename("actual/00042.png", 'actual/<img src=x onerror=window.spoiled=1>&"#%+<!--.png')
    fb.run("compare", "expected", "actual", "--report", "report", status=1)
    drive(check)


def test_three_failures_among_a_thousand_long_names(fb):
    name = "the-opening-titles-seen-from-the-left-of-the-stage-%05d-lit-and-graded-for-review-v2.png"
    fb.run("render", "torus", "--size", "64x48", "--frames", 1000, "--out", f"expected/{name}")
    shutil.copytree("expected", "actual")
    for frame in (137, 501, 999):
        save(f"actual/{name % frame}", PICTURE[:48, :64])
    fb.run("compare", "expected", "actual", "--report", "report", status=1)
    drive("thousand")


def test_animations_other_formats_and_masks(fb):
    marked = PICTURE.copy()
    marked[70, 103] = [255, 70, 0]
    plain, marked, turned = (Image.fromarray(array.astype(np.uint8)) for array in (PICTURE, marked, PICTURE[::-1]))
    for folder, is_actual in [("expected", False), ("actual", True)]:
        os.mkdir(folder)
        plain.save(f"{folder}/moving.png", save_all=True, append_images=[turned, marked if is_actual else plain, turned], duration=50)
        plain.save(f"{folder}/slower.png", save_all=True, append_images=[turned], duration=80 if is_actual else 40)
        clear = plain.convert("RGBA")
        clear.putpixel((103, 70), (103, 70, 95, 7 if is_actual else 255))
        clear.save(f"{folder}/lossless.webp", lossless=True)
        Image.new("RGB", plain.size, (64,) * 3 if is_actual else (128,) * 3).save(f"{folder}/flat.jpg", quality=100)
        plain.save(f"{folder}/same.jpg")
        deep = np.full((200, 320), 100 * 257, np.uint16)
        deep[150, 301] += is_actual * (100 * 257 + 1)
        Image.fromarray(deep).save(f"{folder}/deep.png")
        gamma = PngImagePlugin.PngInfo()
        gamma.add(b"gAMA", (100000 if is_actual else 45455).to_bytes(4, "big"))
        plain.save(f"{folder}/linear.png", pnginfo=gamma)
        Path(folder, "broken.png").write_bytes(b"not a picture")
    fb.run("compare", "expected", "actual", "--ignore-region", "200,20,90,50", "--report", "report", status=2)
    drive("formats")


def test_several_suites_and_a_scene_that_does_not_compile(fb):
    for name in "ab":
        Path(f"{name}.suite").write_text("rings torus --size 320x200 --frames 2\n")
    fb.run("test", "a.suite", "b.suite", "--update")
    Path("b.suite").write_text(f"rings torus --size 320x200 --frames 2 -D second=ruby\nbad {write_scene('absent++;')}\n")
    fb.run("test", "a.suite", "b.suite", "--report", "report", status=2)
    drive("suites")
