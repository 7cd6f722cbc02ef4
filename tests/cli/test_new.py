"""What a newcomer meets first: the starters, help and completion."""

import subprocess
from pathlib import Path

import numpy as np
import pytest
from support.flipbook import ROOT, TINY

COMPLETION = ROOT / "tools/completion"


@pytest.mark.parametrize("arguments", ["a/b.c", "b.frag", "b.c --from 2D", "b.c --from model", "b.glsl --from buffer", "b.c --from torus"])
def test_a_starter_renders_without_warnings_and_moves(fb, arguments):
    path = arguments.split()[0]
    fb.run("new", *arguments.split())
    assert fb.run("render", path, *TINY, "--quiet", "--out", "first.png").stderr == ""
    first, later = fb.picture(path, *TINY), fb.picture(path, *TINY, "--start", 60)
    assert first.std() > 10 and np.abs(first - later).max() > 50


def test_new_refuses_clearly_and_never_overwrites(fb):
    Path("b.frag").write_text("mine")
    fb.refuses("new", "b.frag", saying="exists already")
    assert Path("b.frag").read_text() == "mine"
    fb.refuses("new", "b.txt", saying="must end in .c")
    fb.refuses("new", "b.c", "--from", "buffer", saying="ends in .frag")
    fb.refuses("new", "c.frag", "--from", "torus", saying="ends in .c")
    fb.refuses("new", "b.c", "--from", "modle", saying="did you mean 'model'?")


def test_silk_shows_something_before_its_first_step(fb):
    assert fb.picture("silk", "--size", "320x180").max() > 100


def test_help_gives_each_option_once_with_the_commands_own_default(fb):
    lines = fb.run("sheet", "--help").stdout.splitlines()
    for option, default in (("--size WxH", "(320 wide)"), ("--samples N", "(16)")):
        assert [line.endswith(default) for line in lines if option in line] == [True]


def bash_offers(line):
    words = line.split(" ")
    script = f'. {COMPLETION}/flipbook.bash; COMP_WORDS=("$@"); COMP_CWORD={len(words) - 1}; _flipbook flipbook; printf "%s\\n" "${{COMPREPLY[@]}}"'
    return ["bash", "-c", script, "bash", *words]


def zsh_offers(line):
    """zsh completes only at a terminal, so a stand-in for _describe prints what it would be given."""
    script = f'words=("$@"); CURRENT=$#; _describe() {{ print -l -- ${{${{(M)${{(P)2}}:#$words[CURRENT]*}}%%:*}} }}; . {COMPLETION}/flipbook.zsh'
    return ["zsh", "-fc", script, "zsh", *line.split(" ")]


def fish_offers(line):
    return ["fish", "--no-config", "-c", f"source {COMPLETION}/flipbook.fish; complete -C '{line}' | cut -f1 | grep '^{line.split(' ')[-1]}'"]


@pytest.mark.parametrize("offers", [bash_offers, pytest.param(zsh_offers, marks=pytest.mark.full), pytest.param(fish_offers, marks=pytest.mark.full)])
def test_completion(fb, offers):
    for line, expected in [("re", "render"), ("render su", "supershape"), ("test --pr", "--prune"), ("sheet arcs --siz", "--size"),
                           ("render arcs --lens e", "exact"), ("render arcs --fit co", "contain cover"), ("render arcs --bits ", "16 8"),
                           ("new a.c --from b", "ball buffer"), ("render --transparent to", "torus")]:
        assert sorted(subprocess.check_output(offers(f"flipbook {line}"), env=fb.env, text=True).split()) == expected.split(), line
