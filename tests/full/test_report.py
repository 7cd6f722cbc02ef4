"""The report's page, in headless Chromium. tests/browser/report.js has the checks."""

import os
import shutil

import numpy as np
import pytest
from support import node
from support.flipbook import ROOT, save

pytestmark = pytest.mark.full

Y, X = np.mgrid[:200, :320]
PICTURE = np.stack([X % 256, Y % 256, (X * 7 + Y * 13) % 256], axis=-1)


def drive(check):
    """As a CI artifact: moved, and without the pictures that it was made from."""
    for folder in ("expected", "actual"):
        shutil.rmtree(folder, ignore_errors=True)
    shutil.move("report", "artifact")
    node.run("report.js", check, "artifact/index.html", ROOT / "out/report-screenshots")


@pytest.mark.parametrize("check", ["kinds", "zoom", "address"])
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
