"""Frames, suites, references and reports that flipbook 0.1.0 made."""

import shutil
from pathlib import Path

import pytest
from support.flipbook import ROOT, names, pixels


@pytest.fixture(autouse=True)
def old_files(fb):
    shutil.copytree(ROOT / "tests/assets/v0.1.0", ".", dirs_exist_ok=True)


def test_a_frame_tells_its_recipe(fb):
    assert "render arcs --seed 7 --size 32x24" in fb.run("info", "frames/00001.png").stdout
    assert "--fps 30000/1001" in fb.run("info", "golden/old/torus/00000.png").stdout
    assert fb.json("compare", "frames", "frames")["results"][0]["expected_revision"] == 1


def test_a_reference_that_still_matches_passes_and_stays(fb):
    before = Path("golden/old/plain/00002.png").read_bytes()
    assert fb.run("test", "old.suite", "--filter", "plain", "--exact", "--update").stdout == "2 passed, 0 failed\n"
    assert Path("golden/old/plain/00002.png").read_bytes() == before


def test_a_failure_names_the_older_revision_and_how_to_accept_the_change(fb):
    suite = Path("old.suite")
    suite.write_text(suite.read_text().replace("#204080", "#204090"))
    message = fb.json("test", suite, status=1)["results"][0]["message"]
    assert "the reference is from an older picture revision (1, against " in message
    fb.shell(message.split("accept them all with: ")[1])
    fb.run("test", suite)
    suite.write_text(suite.read_text().replace("#204090", "#204080"))
    assert "revision" not in fb.run("test", suite, status=1).stdout


def test_references_are_known_as_ours_and_pruned(fb):
    Path("old.suite").write_text("plain plain.c -D ink=#204080 --start 2\n")
    fb.run("test", "old.suite", "--prune")
    assert [str(path) for path in Path("golden").rglob("*.png")] == ["golden/old/plain/00002.png"]


def test_a_report_and_a_junit_file_are_replaced(fb):
    Path("report/index.html").write_text('<!doctype html>\n<meta name="generator" content="flipbook">')
    fb.run("compare", "frames/00001.png", "frames/00001.png", "--report", "report", "--junit", "junit.xml")
    assert "<failure" not in Path("junit.xml").read_text()
    # The copies of frames have recipes. Nothing in the old heat map shows whose it is.
    assert names("report/flipbook-pictures") == ["0-heat.png", "1_0-expected.png"]
    assert (pixels("report/flipbook-pictures/1_0-expected.png") == pixels("frames/00001.png")).all()


def test_frames_are_known_as_ours_and_as_out_of_date(fb):
    job = ["render", "arcs", "-s", "32x24", "--seed", 7, "--frames", 1, "--out"]
    shutil.copytree("frames", "resumed")
    Path("resumed/00001.png").unlink()
    fb.run(*job, "resumed", "--resume")
    fb.run(*job, "frames", "--clean")
    assert names("frames") == ["00000.png"]
    found = fb.json("compare", "frames", "resumed", "--exact")["results"][0]
    assert found["expected_revision"] == found["actual_revision"] > 1
