"""test: suites, references and updates."""

import os
import re
import shutil
import xml.etree.ElementTree as ElementTree
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, PngImagePlugin
from support.flipbook import MAP, names, pixels, save, write_scene

CASES = "one torus -s 64x48\ntwo arcs -s 64x48 --frames 2 --start 5 --step 3\n"


@pytest.fixture
def suite(fb):
    os.mkdir("t")
    Path("t/my.suite").write_text(CASES)
    fb.run("test", "t/my.suite", "--update")
    return Path("t/my.suite")


def identities():
    return {str(path): (path.stat().st_ino, path.stat().st_mtime_ns) for path in Path("t/golden").rglob("*.png")}


def test_a_missing_reference_fails_and_update_makes_it(fb, suite):
    assert sorted(identities()) == ["t/golden/my/one/00000.png", "t/golden/my/two/00005.png", "t/golden/my/two/00008.png"]
    assert (pixels("t/golden/my/two/00008.png") == fb.picture("arcs", "-s", "64x48", "--start", 8)).all()
    assert fb.run("test", suite, "--exact").stdout == "3 passed, 0 failed\n"
    os.remove("t/golden/my/two/00005.png")
    assert "FAIL two/00005.png: there is no expected image" in fb.run("test", suite, status=1).stdout


def test_a_failure_keeps_its_pictures_and_prints_commands_that_work(fb, suite):
    suite.write_text(CASES + "'it[s] *' torus -s 64x48\n")
    fb.run("test", suite, "--update")
    suite.write_text(CASES.replace("one torus", "one torus --seed 1") + "'it[s] *' torus -s 64x48 --seed 2\n")
    said = dict(re.findall(r"^  (\w+): +(.*)", fb.run("test", suite, "--report", "report", status=1).stdout, re.M))
    assert pixels(said["diff"])[..., 0].max() == 255 and Path("report/index.html").exists()
    fb.shell(said["reproduce"])
    assert (pixels("torus-00000.png") == pixels(said["actual"])).all()
    fb.shell(said["accept"])
    assert [result["passed"] for result in fb.json("test", suite, status=1)["results"]] == [False, True, True, True]
    assert not Path(said["actual"]).exists() and not Path(said["diff"]).exists()


def test_update_leaves_passing_references_alone(fb, suite):
    before = identities()
    suite.write_text(CASES.replace("torus", "torus --seed 1"))
    fb.run("test", suite, "--update")
    assert [path for path, identity in identities().items() if identity != before[path]] == ["t/golden/my/one/00000.png"]


def test_a_case_in_trouble_stops_the_update_but_not_the_other_cases(fb, suite):
    write_scene("fb_background(c, fb_gray(0)); if (t.frame == 3) *(volatile int *)0 = 1;", path="t/crash.c")
    suite.write_text("bad crash.c --start 3\n" + CASES.replace("torus", "torus --seed 1"))
    before = identities()
    fb.refuses("test", suite, "--update", saying=["my.suite:1", "crashed", "no reference was updated"])
    assert identities() == before
    assert [result["verdict"] for result in fb.json("test", suite, status=2)["results"]] == ["error", "different", "same", "same"]


def test_a_damaged_reference_is_trouble_until_it_is_updated(fb, suite):
    Path("t/golden/my/one/00000.png").write_text("pointer")
    fb.refuses("test", suite, saying="one/00000.png: not a PNG")
    fb.run("test", suite, "--update")
    fb.run("test", suite)


def test_orphans_are_listed_and_pruned_but_not_under_a_filter(fb, suite):
    suite.write_text("two arcs -s 64x48 --start 8\n")
    Path("t/golden/my/two/notes.png").touch()
    assert fb.json("test", suite)["orphans"] == ["t/golden/my/one/00000.png", "t/golden/my/two/00005.png"]
    assert "orphan t/golden/my/one/00000.png" in fb.run("test", suite).stdout
    fb.refuses("test", suite, "--prune", "--filter", "t*", saying="--filter")
    assert not fb.json("test", suite)["pruned"] and fb.json("test", suite, "--prune")["pruned"]
    assert names("t/golden/my") == ["two"] and names("t/golden/my/two") == ["00008.png", "notes.png"]


def test_a_filter_picks_cases_and_must_pick_some(fb, suite):
    assert fb.json("test", suite, "--filter", "t?o")["passed"] == 2
    fb.refuses("test", suite, "--filter", "three", saying="matches no case")
    suite.write_text("# nothing\n")
    fb.refuses("test", suite, saying="no cases")


def test_a_suite_works_as_people_save_it_and_its_paths_start_beside_it(fb, suite):
    os.mkdir("t/my scenes")
    shutil.copy(MAP, "t/my scenes/a map.png")
    write_scene("fb_background(c, ink);", top="static FbColor ink;", fields='.params = { FB_PARAM(ink, "") }', path="t/my scenes/flat.c")
    suite.write_bytes(b"\xef\xbb\xbfone\tTorus\t-s 64X48\t# it's the first\r\n\r\n  \t\r\n# note\r\n"
                      b'flat "my scenes/flat.c" -D ink=#ff8800\r\n'
                      b"globe sphere -s 64x48 -D 'texture=my scenes/a map.png'")
    assert [result["verdict"] for result in fb.json("test", suite, "--update")["results"]] == ["same", "updated", "updated"]
    assert pixels("t/golden/my/flat/00000.png")[0, 0].tolist() == [255, 136, 0]


@pytest.mark.parametrize("line, words", [
    ("lonely", "has no scene"), ("x arcs --sede 1", "--seed"), ("x arcs --out y", "unknown option"), ("x 'arcs", "not closed"),
    ("x my scene.c", "quotation marks"), ("ONE arcs", "taken by line 1"), ("../x arcs", "cannot name"), (".. arcs", "cannot name"),
    ("/tmp/x arcs", "cannot name"), ("'' arcs", "cannot name"), ("x acrs", "did you mean 'arcs'?"), ("x ball -D depth=0", "outside 1..10"),
    ("x arcs --exact --ignore-levels 3", "--exact"), ("x arcs --report r", "unknown option"), ("x arcs -s 8x8 --mask none.png", "none.png"),
])
def test_a_bad_line_is_named_by_number(fb, line, words):
    Path("my.suite").write_text(f"one torus -s 8x8\n\n{line}\n")
    fb.refuses("test", "my.suite", "--update", saying=["my.suite:3: ", words])
    assert not Path("golden").exists()


def test_prune_removes_only_frames_as_flipbook_wrote_them(fb, suite):
    frame, gone = Path("t/golden/my/one/00000.png"), Path("t/golden/my/gone")
    save(gone / "00000.png", pixels(frame))
    (gone / "00001.png").write_text("pointer")
    (gone / "00002.png").symlink_to("../one/00000.png")
    texts = PngImagePlugin.PngInfo()
    for keyword, text in Image.open(frame).text.items():
        texts.add_text(keyword, text)
    Image.open(frame).rotate(180).save(gone / "00003.png", pnginfo=texts)
    for number in (4, 5, 6):
        shutil.copy(frame, gone / f"0000{number}.png")
    suite.write_text(CASES + "globe sphere -s 8x8 -D texture=golden/my/gone/00004.png\n")
    Path("t/golden/my/one/00000.png").unlink()
    Path("t/golden/my/one/00000.png").symlink_to("../gone/00005.png")
    assert fb.json("test", suite, "--update", "--prune")["orphans"] == [str(gone / "00006.png")]
    assert names(gone) == [f"0000{number}.png" for number in range(6)]


def test_prune_waits_until_every_case_passes(fb, suite):
    before = identities()
    for first, status in (("renamed torus -s 64x48", 1), ("bad missing.c", 2)):
        suite.write_text(CASES.replace("one torus -s 64x48", first))
        assert "one/00000.png: no case has it; not pruned" in fb.run("test", suite, "--prune", status=status).stdout
        assert identities() == before


def test_suites_with_one_stem_keep_each_others_references(fb, suite):
    slow = Path("t/my.slow")
    slow.write_text("one torus -s 64x48\n'a b' torus -s 8x8\n")
    fb.run("test", slow, "--update")
    before = identities()
    for path in (suite, slow):
        assert fb.json("test", path, "--prune")["orphans"] == []
    slow.write_text("one torus --sede 1\n'a b' torus -s 8x8\n")
    assert fb.json("test", suite, "--prune")["orphans"] == []
    slow.write_text("one torus -s 8x8\n")
    fb.refuses("test", slow, "--update", saying=["t/my.slow:1 and t/my.suite:1", "no reference was updated"])
    assert identities() == before
    slow.rename("t/my.suite~")
    assert fb.json("test", suite, "--update", "--prune")["orphans"] == ["t/golden/my/a b/00000.png"]


def test_no_output_replaces_a_suite_or_a_strangers_file(fb, suite):
    Path("t/other.suite").write_text(CASES)
    fb.refuses("test", suite, "--junit", suite, saying="one of this run's inputs")
    fb.refuses("test", suite, "--junit", "t/other.suite", saying="not a JUnit file")
    assert suite.read_text() == Path("t/other.suite").read_text() == CASES
    save("kept/one/00007.diff.png", np.zeros((2, 2, 3)))
    fb.run("test", suite, "--out", "kept")
    assert names("kept/one") == ["00007.diff.png"]
    before = identities()
    suite.write_text("one sphere -s 64x48 -D texture=golden/my/one/00000.png\n")
    fb.refuses("test", suite, "--update", saying="one of this run's inputs")
    assert identities() == before


def test_a_line_has_its_own_tolerance_and_masks(fb):
    lines = {"plain": "", "loose": "--ignore-levels 40", "exact": "--exact", "region": "--ignore-region 2,2,3,3", "masked": "--mask mask.png"}
    mask = np.zeros((24, 32))
    mask[2:5, 2:5] = 255
    save("t/mask.png", mask)
    Path("t/my.suite").write_text("".join(f"{name} torus -s 32x24 {options}\n" for name, options in lines.items()))
    fb.run("test", "t/my.suite", "--update")
    for path in Path("t/golden").rglob("*.png"):
        save(path, abs(pixels(path) - 30 * (mask[..., None] > 0)))

    def passing(*options):
        return [found["group"] for found in fb.json("test", "t/my.suite", *options, status=None)["results"] if found["passed"]]

    assert passing() == passing("--ignore-levels", 5) == ["loose", "region", "masked"]
    assert passing("--ignore-levels", 35) == ["plain", "loose", "region", "masked"]
    assert passing("--exact") == ["region", "masked"]
    assert passing("--mask", "t/mask.png") == list(lines)
    before = identities()
    save("t/mask.png", mask[1:])
    fb.refuses("test", "t/my.suite", "--update", saying=["my.suite:5", "t/mask.png is 32x23"])
    assert identities() == before


def test_several_suites_run_as_one(fb, suite):
    Path("my.suite").write_text("one torus -s 8x8\n")
    done = fb.json("test", suite, "my.suite", "./my.suite", "--junit", "junit.xml", status=1)
    assert [(found["group"], found["passed"]) for found in done["results"]] == [
        ("t/my.suite/one", True), ("t/my.suite/two", True), ("t/my.suite/two", True), ("my.suite/one", False)]
    assert [(each.get("name"), each.get("tests"), each.get("failures"), each[0].get("name")) for each in ElementTree.parse("junit.xml").getroot()] == [
        ("t/my.suite", "3", "0", "one/00000.png"), ("my.suite", "1", "1", "one/00000.png")]
    suite.write_text(CASES.replace("64x48", "16x16"))
    results = fb.json("test", suite, "my.suite", "--filter", "one", "--report", "report", status=1)["results"]
    assert [pixels(found["actual"]).shape[0] for found in results] == [16, 8] and len(names("report/flipbook-pictures")) == 5
    Path("bad.suite").write_text("bad missing.c\n")
    fb.refuses("test", "my.suite", "bad.suite", "--update", saying="no reference was updated")
    assert not Path("golden").exists()
    fb.run("test", suite, "my.suite", "--update")
    assert fb.run("test", suite, "my.suite").stdout == "4 passed, 0 failed\n"


def test_a_case_of_16_bits_is_judged_at_16_bits(fb):
    write_scene("fb_background(c, fb_gray(tone));", top="static float tone = 0.4f;", fields='.params = { FB_PARAM(tone, "") }', size=(4, 4))
    Path("my.suite").write_text("deep scene.c --bits 16 --exact\n")
    fb.run("test", "my.suite", "--update")
    fb.run("test", "my.suite")
    Path("my.suite").write_text("deep scene.c --bits 16 --exact -D tone=0.401\n")
    assert fb.json("test", "my.suite", "--report", "report", status=1)["results"][0]["worst_levels"] == pytest.approx(0.255, abs=0.01)
