"""compare: what must fail, what must pass, and what is trouble."""

import json
import os
import re
import struct
import xml.etree.ElementTree as ElementTree
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from support.flipbook import TINY, names, pixels, save
from support.pictures import grey, judged, result, verdict, write_png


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
    assert [found["name"] for found in json.loads(done.stdout)["results"]] == [name.replace("\udcff", "\ufffd"), "broken.png"]
    suite = ElementTree.parse("junit.xml").find("testsuite")
    assert [suite.get(key) for key in ("tests", "failures", "errors")] == ["2", "1", "1"]
    assert suite[0].get("name") == "<script><!-- &\"'\\x01\\xff\"the results\".png"
    page = Path("b/report/index.html").read_text()
    data = json.loads(re.search(r'type="application/json">([^<]*)</script>', page)[1])
    assert all(Path("b/report", picture).exists() for picture in data["results"][0]["pictures"].values())
    assert len(data["results"][0]["pictures"]) == 4 and "http" not in page


def test_a_report_replaces_only_a_report(fb):
    save("a.png", grey())
    os.mkdir("site")
    Path("site/index.html").write_text("mine")
    fb.refuses("compare", "a.png", "a.png", "--report", "site", saying="not one of flipbook's reports")
    assert names("site") == ["index.html"] and Path("site/index.html").read_text() == "mine"


def test_a_report_clears_away_its_own_files_and_no_others(fb):
    for name in ("1.png", "2.png"):
        save(f"a/{name}", grey())
        save(f"b/{name}", grey() - 9)
    fb.run("compare", "a", "b", "--report", "report", status=1)
    folder = Path("report/flipbook-pictures")
    first = names(folder)
    (folder / "notes.txt").write_text("mine")
    (folder / "kept.png").write_bytes((folder / "1-heat.png").read_bytes())
    fb.run("compare", "a", "b", "--report", "report", status=1)
    assert len(first) == 8 and names(folder) == [*first, "kept.png", "notes.txt"]

    save(folder / "0-expected.png", grey(3, 3))  # the very name that the next report would take
    (folder / "0-values.js").write_text("mine")
    theirs = {name: (folder / name).read_bytes() for name in ("0-expected.png", "0-values.js", "kept.png", "notes.txt")}
    for _ in range(2):
        fb.run("compare", "a/1.png", "a/2.png", "--report", "report")
    assert {name: (folder / name).read_bytes() for name in names(folder) if name != "1_0-expected.png"} == theirs
    assert "1_0-expected.png" in Path("report/index.html").read_text() and (pixels(folder / "1_0-expected.png") == grey()).all()


def test_pictures_beside_a_report_are_still_compared(fb):
    save("a/sub/x.png", grey())
    save("b/sub/x.png", grey() - 9)
    for _ in range(2):
        assert [found["verdict"] for found in fb.json("compare", "a", "b", "--report", "b/sub", status=1)["results"]] == ["different"]


def test_no_output_replaces_a_compared_picture_or_a_mask(fb):
    for name, picture in (("a.png", grey()), ("b.png", grey() - 9), ("mask.png", grey() * 0)):
        save(name, picture)
    os.symlink("b.png", "link.png")
    fb.run("compare", "a.png", "b.png", "--report", "report", status=1)
    copies = [f"report/flipbook-pictures/0-{side}.png" for side in ("actual", "expected")]
    before = {name: Path(name).read_bytes() for name in ("a.png", "b.png", "mask.png", *copies)}
    for option in ("--diff", "--junit"):
        for target in ("./a.png", "link.png", "mask.png"):
            fb.refuses("compare", "a.png", "b.png", "--mask", "mask.png", option, target, saying="one of this run's inputs")
    fb.run("compare", *copies, "--report", "report", status=1)
    assert {name: Path(name).read_bytes() for name in before} == before


def test_junit_replaces_only_a_junit_file(fb):
    save("a.png", grey())
    for text in ("notes", "<project><testsuites/></project>", "<!-- <testsuites> -->\n<html/>", "\0"):
        Path("out.xml").write_text(text)
        fb.refuses("compare", "a.png", "a.png", "--junit", "out.xml", saying="out.xml is not a JUnit file")
        assert Path("out.xml").read_text() == text
    for text in ("", '\ufeff<?xml version="1.0"?>\r\n<!-- old -->\r\n<testsuite name="x"/>', "<testsuites>"):
        Path("out.xml").write_text(text)
        fb.run("compare", "a.png", "a.png", "--junit", "out.xml")
        assert ElementTree.parse("out.xml").find("testsuite").get("tests") == "1"
    fb.refuses("compare", "a.png", "a.png", "--report", "r", "--junit", "r/index.html", saying="not a JUnit file")


def test_a_region_is_left_out_to_the_pixel(fb):
    changed = grey()
    changed[5:9, 10:13, 0] = changed[28:, 38:, 1] = 255
    corner = ["--ignore-region", "38,28,99,99"]
    found = result(fb, grey(), changed, "--exact", "--ignore-region", "10,5,3,4", *corner, "--report", "report")
    assert (found["verdict"], found["ignored_pixels"]) == ("same", 16) and (pixels("report/flipbook-pictures/0-actual.png") == changed).all()
    for region, left in (("11,5,3,4", 4), ("10,6,3,4", 3), ("10,5,2,4", 4), ("10,5,3,3", 3)):
        assert judged(fb, "expected.png", "actual.png", "--ignore-region", region, *corner)["differing_pixels"] == left
    for region, words in (("1,2,3", "1,2,3"), ("1,2,0,4", "at least 1"), ("1.5,2,3,4", "whole pixels"), ("-1,2,3,4", "-1"),
                          ("40,0,5,5", "outside the picture, which is 40x30"), ("0,0,40,30", "nothing to compare")):
        fb.refuses("compare", "expected.png", "expected.png", "--ignore-region", region, saying=words)


def test_a_mask_leaves_out_what_is_not_black(fb):
    changed, mask = grey(), np.full((30, 40, 4), [0, 0, 0, 255])
    changed[3, :4, 2] = 0
    mask[3, :3] = [[255, 255, 255, 255], [0, 0, 1, 255], [255, 255, 255, 0]]
    save("mask.png", mask)
    found = result(fb, grey(), changed, "--mask", "mask.png")
    assert (found["differing_pixels"], found["worst_at"]) == (2, [2, 3])
    assert verdict(fb, grey(), changed, "--mask", "mask.png", "--ignore-region", "2,3,2,1") == "same"
    save("small.png", mask[:9])
    fb.refuses("compare", "expected.png", "expected.png", "--mask", "small.png", saying="small.png is 40x9, but the picture is 40x30")
    fb.refuses("compare", "expected.png", "actual.png", "--mask", "absent.png", saying="absent.png")


def test_diff_is_the_heat_map_of_one_pair(fb):
    changed = grey()
    changed[1, 1:4, 0] += [1, 128, 128]
    assert result(fb, grey(), changed, "--diff", "out/d.png", "--ignore-region", "3,1,1,1")["diff"] == "out/d.png"
    assert pixels("out/d.png")[1, :4].tolist() == [[30, 30, 30], [40, 90, 200], [255, 0, 32], [30, 54, 30]]
    result(fb, grey(), grey(), "--diff", "out/d.png")
    assert (pixels("out/d.png") == 30).all()
    result(fb, grey(), grey(9, 9), "--diff", "out/d.png")
    assert names("out") == []
    fb.refuses("compare", ".", ".", "--diff", "d.png", saying="one pair")
    fb.refuses("compare", "expected.png", "actual.png", "--diff", "d.jpg", saying=".png")
