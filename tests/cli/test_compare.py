"""compare: what must fail, what must pass, and what is trouble."""

import json
import os
import re
import struct
import xml.etree.ElementTree as ElementTree
import zlib
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from support.flipbook import TINY, names, save


def grey(width=40, height=30):
    return np.full((height, width, 4), [120, 120, 120, 255])


def verdict(fb, expected, actual, *options):
    save("expected.png", expected)
    save("actual.png", actual)
    done = fb.run("compare", "expected.png", "actual.png", "--json", *options, status=None)
    result = json.loads(done.stdout)["results"][0]
    assert done.returncode == (0 if result["passed"] else 1)
    return result["verdict"]


def write_png(path, width, height, depth, color_type, data, *chunks, interlaced=0):
    parts = [(b"IHDR", struct.pack(">IIBBBBB", width, height, depth, color_type, 0, 0, interlaced)), *chunks, (b"IDAT", zlib.compress(data)), (b"IEND", b"")]
    Path(path).write_bytes(b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body)) for kind, body in parts))


@pytest.mark.parametrize("size", [(1, 1), (2, 3), (40, 30), (1920, 1080)])
@pytest.mark.parametrize("channel", [0, 1, 2])
def test_a_tint_of_8_levels_in_one_channel_fails(fb, size, channel):
    tinted = grey(*size)
    tinted[..., channel] += 8
    assert verdict(fb, grey(*size), tinted) == "different"


@pytest.mark.parametrize("size", [(24, 24), (1920, 1080)])
@pytest.mark.parametrize("channel", [2, 3], ids=["colour", "alpha"])
@pytest.mark.parametrize("where", [np.s_[5, 2:22], np.s_[2:22, 5], (np.arange(20), np.arange(20)), np.s_[-3:, -3:]], ids=["level", "upright", "diagonal", "spot"])
def test_a_thin_line_or_a_spot_of_32_levels_fails(fb, size, channel, where):
    marked = grey(*size)
    marked[..., channel][where] -= 32
    assert verdict(fb, grey(*size), marked) == "different"


def test_scattered_strays_pass_up_to_a_count_and_options_move_the_limits(fb):
    few, many = grey(160, 160), grey(160, 160)
    few[5, 0:40:2, 0] = many[5, 0:42:2, 0] = 255
    assert [verdict(fb, grey(160, 160), picture) for picture in (few, many)] == ["close", "different"]
    assert verdict(fb, grey(160, 160), many, "--max-stray-pixels", 21) == "close"
    assert verdict(fb, grey(160, 160), few, "--max-cluster-pixels", 0) == "different"
    assert verdict(fb, grey(), grey() - 8, "--ignore-levels", 8) == "close"
    assert all(re.search("-(levels|pixels) N", line) for line in fb.run("compare", "--help").stdout.splitlines() if "stray" in line)


def test_exact_allows_nothing(fb):
    nudged = grey()
    nudged[3, 4, 1] += 1
    assert (verdict(fb, grey(), nudged), verdict(fb, grey(), nudged, "--exact")) == ("close", "different")
    assert "1 pixel differs; the worst by 1 level at 4,3; PSNR 83.7 dB" in fb.run("compare", "expected.png", "actual.png").stdout
    fb.refuses("compare", "expected.png", "actual.png", "--exact", "--ignore-levels", 5, saying="--exact")


def test_alpha_counts_and_colour_under_alpha_0_does_not(fb):
    white, clear_white, clear_black = (np.full((9, 9, 4), pixel) for pixel in ([255] * 4, [255, 255, 255, 0], [0] * 4))
    assert verdict(fb, white, clear_white) == "different"
    assert verdict(fb, clear_white, clear_black, "--exact") == "same"


def test_different_sizes_fail_and_both_are_printed(fb):
    assert verdict(fb, grey(40, 30), grey(30, 40)) == "wrong-size"
    assert "expected 40x30, actual 30x40" in fb.run("compare", "expected.png", "actual.png", status=1).stdout


def test_any_encoding_of_the_same_pixels_is_the_same(fb):
    save("plain.png", np.array([[[0, 0, 0, 255], [255, 255, 255, 255]]]))
    encodings = [(1, 0, b"\0\x40"), (4, 0, b"\0\x0f"), (16, 0, b"\0\0\0\xff\xff"), (8, 4, b"\0\0\xff\xff\xff"),
                 (2, 3, b"\0\x40", (b"PLTE", b"\xff\xff\xff\0\0\0")), (8, 2, b"\1\0\0\0\xff\xff\xff", (b"gAMA", struct.pack(">I", 100000)))]
    for encoding in encodings:
        write_png("other.png", 2, 1, *encoding)
        fb.run("compare", "plain.png", "other.png", "--exact")
    write_png("other.png", 2, 1, 8, 0, b"\0\0\0\xff", interlaced=1)
    fb.run("compare", "plain.png", "other.png", "--exact")


def test_the_same_data_under_another_palette_or_transparency_differs(fb):
    write_png("a.png", 1, 1, 8, 3, b"\0\0", (b"PLTE", b"\0\0\0"))
    write_png("b.png", 1, 1, 8, 3, b"\0\0", (b"PLTE", b"\xff\0\0"))
    write_png("c.png", 1, 1, 8, 3, b"\0\0", (b"PLTE", b"\0\0\0"), (b"tRNS", b"\0"))
    for other in ("b.png", "c.png"):
        fb.run("compare", "a.png", other, status=1)


def test_16_bit_files_are_compared_at_16_bits(fb):
    write_png("a.png", 1, 1, 16, 0, b"\0\x80\x80")
    write_png("b.png", 1, 1, 16, 0, b"\0\x80\x81")
    assert fb.json("compare", "a.png", "b.png", "--exact", status=1)["results"][0]["worst_levels"] == pytest.approx(1 / 257, rel=0.01)


@pytest.mark.parametrize("spoil, words", [
    (lambda path: path.write_bytes(path.read_bytes()[:-20]), "cut short"),
    (lambda path: path.write_bytes(b""), "empty"),
    (lambda path: path.write_text("version of a large-file pointer"), "not a PNG"),
    (lambda path: write_png(path, 2**31 - 1, 2**31 - 1, 8, 6, b"\0" * 99), "outside the limit"),
    (lambda path: write_png(path, 30000, 30000, 8, 6, b"\0" * 99), "too little data"),
    (lambda path: write_png(path, 40, 30, 8, 6, b"\x07" * 161 * 30), "damaged"),
    (lambda path: write_png(path, 40, 30, 8, 6, os.urandom(99)), "damaged"),
    (lambda path: (path.unlink(), os.mkfifo(path)), "not an ordinary file"),
], ids=["truncated", "empty", "text", "huge", "hollow", "bad-filter", "short-data", "fifo"])
def test_a_bad_file_is_trouble_and_is_named(fb, spoil, words):
    for name in ("good.png", "bad.png"):
        save(name, grey())
    spoil(Path("bad.png"))
    fb.refuses("compare", "good.png", "bad.png", saying=["bad.png", words])
    fb.refuses("compare", "bad.png", "good.png", saying=["bad.png", words])


def test_added_and_deleted_images_each_fail(fb):
    for path in ("a/both.png", "b/both.png", "a/deep/gone.PNG", "b/new.png"):
        save(path, grey())
    Path("a/notes.txt").touch()
    results = fb.json("compare", "a", "b", status=1)["results"]
    assert [(r["group"], r["name"], r["verdict"]) for r in results] == [("", "both.png", "same"), ("deep", "gone.PNG", "no-actual"), ("", "new.png", "no-expected")]
    assert fb.run("compare", "a", "b", status=1).stdout.endswith("1 passed, 2 failed\n")


def test_nothing_compared_is_trouble(fb):
    os.mkdir("a")
    os.mkdir("b")
    save("c.png", grey())
    fb.refuses("compare", "a", "b", saying="nothing to compare")
    fb.refuses("compare", "a", "absent", saying="absent")
    fb.refuses("compare", "a", "c.png", saying="one is a folder")


def test_a_failure_says_when_the_renderer_differs(fb):
    fb.run("render", "torus", *TINY, "--out", "a.png")
    fb.run("render", "torus", *TINY, "--start", 9, "--out", "b.png")
    fb.run("render", "torus", *TINY, "--start", 9, "--out", "c.png", env={"GALLIUM_OVERRIDE_CPU_CAPS": "sse4.1"})
    renderers = [Image.open(name).info["flipbook:renderer"] for name in ("a.png", "c.png")]
    assert "renderer" not in fb.run("compare", "a.png", "b.png", status=1).stdout
    if renderers[0] != renderers[1]:  # as they do on x86
        assert f"expected from {renderers[0]}, actual from {renderers[1]}" in fb.run("compare", "a.png", "c.png", status=1).stdout


def test_names_stay_text_in_every_report(fb):
    name = "<script><!-- &\"'\x01\udcff\"the results\".png"
    save(f"a/{name}", grey())
    save(f"b/{name}", grey() - 9)
    Path("b/broken.png").write_text("x")
    for _ in range(2):  # the second time, the report lies among the pictures
        done = fb.run("compare", "a", "b", "--report", "b/report", "--junit", "junit.xml", "--json", status=2)
    assert [result["name"] for result in json.loads(done.stdout)["results"]] == [name.replace("\udcff", "\ufffd"), "broken.png"]
    suite = ElementTree.parse("junit.xml").find("testsuite")
    assert [suite.get(key) for key in ("tests", "failures", "errors")] == ["2", "1", "1"]
    assert suite[0].get("name") == "<script><!-- &\"'\\x01\\xff\"the results\".png"
    page = Path("b/report/index.html").read_text()
    data = json.loads(re.search(r'type="application/json">([^<]*)</script>', page)[1])
    assert all(Path("b/report", picture).exists() for picture in data["results"][0]["pictures"].values())
    assert len(data["results"][0]["pictures"]) == 3 and "http" not in page


def test_a_report_replaces_only_a_report(fb):
    save("a.png", grey())
    os.mkdir("site")
    Path("site/index.html").write_text("mine")
    fb.refuses("compare", "a.png", "a.png", "--report", "site", saying="not one of flipbook's reports")
    assert names("site") == ["index.html"] and Path("site/index.html").read_text() == "mine"
