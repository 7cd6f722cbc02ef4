"""What a newcomer meets first: the starters, help and completion."""

import os
import pty
import select
import subprocess
from pathlib import Path

import numpy as np
import pytest
from support.flipbook import ROOT, TINY, wait_for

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


def start_shell(shell):
    """The command for a shell that has our completion, and none of the machine's settings."""
    if shell == "fish":
        return ["fish", "--no-config", "--init-command", f"source {COMPLETION}/flipbook.fish; set fish_autosuggestion_enabled 0"]
    if shell == "bash":
        return ["bash", "--rcfile", COMPLETION / "flipbook.bash"]
    Path("_flipbook").write_text((COMPLETION / "flipbook.zsh").read_text())
    Path(".zshrc").write_text("bindkey -e; fpath=(~ $fpath); autoload -U compinit; compinit -u -D")
    return ["zsh", "--no-globalrcs"]


def complete(fb, shell, lines):
    """Types each line and a tab at a terminal, and returns what the lines became."""
    ours, theirs = pty.openpty()
    env = {"PATH": fb.env["PATH"], "HOME": os.getcwd(), "TERM": "dumb", "LANG": "C.UTF-8"}
    with subprocess.Popen(["setsid", "--ctty", *start_shell(shell)], env=env, stdin=theirs, stdout=theirs, stderr=theirs) as process:
        result = Path(".completed")
        result.touch()

        def has_answered(count):
            while select.select([ours], [], [], 0)[0]:
                os.read(ours, 1 << 16)
            return result.read_text().count("\n") == count

        try:
            for count, line in enumerate(lines, 1):
                os.write(ours, f"flipbook {line}\t\x01echo \x05 >>{result}\n".encode())  # Ctrl-A and Ctrl-E
                wait_for(lambda: has_answered(count))
        finally:
            process.kill()
            os.close(ours)
            os.close(theirs)
    return [line.removeprefix("flipbook ") for line in result.read_text().splitlines()]


@pytest.mark.parametrize("shell", ["bash", pytest.param("zsh", marks=pytest.mark.full), pytest.param("fish", marks=pytest.mark.full)])
def test_completion(fb, shell):
    for name in ("my scene.c", "superb.c", "exam.wav", "reel.c"):
        Path(name).touch()
    added = {"re": "nder", "render wo": "odcut", "test --pr": "une", "sheet arcs --siz": "e", "render arcs --lens e": "xact",
             "render arcs --fit con": "tain", "render arcs --bits 1": "6", "new a.c --from bu": "ffer", "render --transparent to": "rus",
             "render my": " scene.c", "render arcs --audio ex": "am.wav", "compare ex": "am.wav",
             "render sup": "er"}  # both a built-in scene and a file
    assert complete(fb, shell, added) == [line + rest for line, rest in added.items()]
