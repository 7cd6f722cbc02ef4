"""The docs against the product."""

import json
import re
import subprocess
from pathlib import Path

import pytest
from PIL import Image
from support.docs import code_blocks
from support.flipbook import BUILD, ROOT, names, pixels

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]


def test_the_tutorial_runs_as_written(fb):
    for language, text in code_blocks("tutorial.md"):
        if language == "c":
            Path("beads.c").write_text(text)
        else:
            fb.shell(text)
    assert all(pixels(name).std() > 10 for name in ("beads.png", "moments.png", "seeds.png"))
    count = subprocess.check_output("ffprobe -v error -show_entries stream=nb_frames -of csv=p=0 beads.mp4".split(), text=True)
    assert count.strip() == "60"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_and_calls_exist(page):
    text, header = page.read_text(), (BUILD / "include/flipbook.h").read_text()
    for target, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", text):
        path = page.parent / target if target else page
        assert path.exists(), target
        if anchor:
            assert anchor in [re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in re.findall(r"^#+ (.*)", path.read_text(), re.M)], anchor
    assert all((page.parent / source).exists() for source in re.findall(r'<img src="([^"]*)"', text))
    assert [name for name in re.findall(r"\b(?:fb|FB)_\w+", text) if not re.search(rf"\b{name}\b", header)] == []


@pytest.mark.full
def test_the_cookbook_runs_as_written(fb):
    def probe(path, entries):
        return subprocess.check_output([*"ffprobe -v error -of csv=p=0 -show_entries".split(), f"stream={entries}", path], text=True).split()

    fb.shell(f"'{ROOT}/tools/cook'")
    assert probe("square.mp4", "width,height,nb_frames") == ["1080,1080,90"] and Image.open("small.gif").n_frames == 75
    assert probe("caption.mp4", "codec_type,duration") == ["video,6.000000", "audio,6.000000"]
    assert Image.open("print.png").size == (3508, 4961) and round(Image.open("print.png").info["dpi"][0]) == 300
    assert [pixels(f"thumbnails/{name}").std() > 10 for name in names("thumbnails")] == [True] * 3
    assert names("data/color") == names("data/depth") == names("data/normal") == [f"{15 * i:05}.png" for i in range(24)]
    assert len(json.loads(Path("depth.json").read_text())["cameras"]) == 24
    fb.run("test", "pictures.suite")
    Path("tide.c").write_text(Path("tide.c").read_text().replace("High tide", "High tied"))
    fb.run("test", "pictures.suite", status=1)
