"""Mesa's configuration files change no pixel."""

import os
import subprocess
from pathlib import Path

import pytest
from support.flipbook import pixels, write_scene

OPTIONS = {"force_glsl_abs_sqrt": "true", "glsl_zero_init": "false", "disable_glsl_line_continuations": "true", "force_gl_renderer": "spoiled"}
DRIRC = "<driconf><device><application name='all'>%s</application></device></driconf>" % "".join(
    f"<option name='{name}' value='{value}'/>" for name, value in OPTIONS.items())
SHADER = """void mainImage(out vec4 color, vec2 at) {
    float unset; color = vec4(isnan(sqrt(-at.x)) ? 1.0 : 0.0, \\\n unset + 0.2, 0, 1); }"""


@pytest.mark.parametrize("variable, name", [("HOME", ".drirc"), ("DRIRC_CONFIGDIR", "00-mine.conf")])
def test_a_drirc_changes_no_pixel(fb, variable, name):
    Path(name).write_text(DRIRC)
    Path("a.frag").write_text(SHADER)
    picture = fb.picture("a.frag", "--size", "4x4", "--backend", "egl", env={variable: os.getcwd()})
    assert (picture == [255, 51, 0]).all() and b"spoiled" not in Path("picture.png").read_bytes()


def test_a_scene_still_has_its_home(fb):
    scene = write_scene('fb_background(c, fb_gray(getenv("HOME") != NULL));', top="#include <stdlib.h>", size=(4, 4))
    done = fb.run("render", scene, "--backend", "egl", "--start", 1, "--frames", 1, "--raw", "--quiet", "--out", "-", env={"HOME": os.getcwd()}, errors=None)
    assert done.stdout == b"\xff" * 64 and done.stderr == b""


def test_the_systems_drirc_changes_no_pixel(fb):
    in_place = "unshare -rm sh -ec 'mount --bind conf /usr/share/drirc.d; %s'"
    Path("conf").mkdir()
    Path("conf/00-site.conf").write_text(DRIRC)
    Path("a.frag").write_text(SHADER)
    if subprocess.run(in_place % "true", shell=True, capture_output=True).returncode != 0:
        pytest.skip("needs a mount namespace")
    fb.shell(in_place % "flipbook render a.frag --size 4x4 --backend egl --quiet --out a.png")
    assert (pixels("a.png") == [255, 51, 0]).all()
