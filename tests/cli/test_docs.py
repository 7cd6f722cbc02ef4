"""The docs against the product."""

import re
import subprocess
from pathlib import Path

import pytest
from support.docs import code_blocks
from support.flipbook import BUILD, ROOT, pixels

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
            assert anchor in [title.lower().replace(" ", "-") for title in re.findall(r"^#+ (.*)", path.read_text(), re.M)], anchor
    assert [name for name in re.findall(r"\b(?:fb|FB)_\w+", text) if not re.search(rf"\b{name}\b", header)] == []
