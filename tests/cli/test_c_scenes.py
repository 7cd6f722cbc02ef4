"""Users' scenes in C: compiling, caching, simulations, trails, post-processing and misbehaviour."""

import os
import re
import shutil
from pathlib import Path

import pytest
from support.flipbook import CC, ROOT, frames, names, pixels, wait_for, write_scene

CLEAR = "fb_background(c, fb_gray(0));"


@pytest.mark.parametrize("source", sorted((ROOT / "scenes").iterdir()), ids=lambda path: path.name)
def test_a_copy_of_a_built_in_scene_renders_the_same(fb, source):
    shutil.copy(source, "copy.c")
    job = ["--size", "200x150", "--start", 4, "--seed", 3]
    assert (fb.picture("copy.c", *job) == fb.picture(source.stem, *job)).all()


def test_the_cache_goes_by_content_headers_and_flags(fb):
    Path("cc").write_text(f'#!/bin/sh\necho >>runs; exec {CC} "$@"\n')
    os.chmod("cc", 0o755)
    scene = write_scene("fb_background(c, fb_gray(LEVEL / 255.0f));", top='#include "my level.h"', path="a #$ b/scene.c")
    header = Path("a #$ b/my level.h")

    def render(level, flags=""):
        header.write_text(f"#ifndef LEVEL\n#define LEVEL {level}\n#endif\n")
        os.utime(header, (1, 1))
        Path("runs").write_text("")
        return fb.picture(scene, env={"CC": "./cc", "CFLAGS": flags})[0, 0, 0], Path("runs").read_text() != ""

    assert [render(10), render(10), render(20), render(10), render(10, "-DLEVEL=30")] == [(10, True), (10, False), (20, True), (10, False), (30, True)]


@pytest.mark.parametrize("path", ["-dash.c", "@at.c", "it's \"100%\" a:b 日本.C"])
def test_an_awkward_name_reaches_the_compiler_as_text(fb, path):
    write_scene("fb_background(c, fb_gray(1));", path=path)
    Path(path).write_bytes(b"\xef\xbb\xbf" + Path(path).read_bytes().replace(b"\n", b"\r\n"))
    fb.run("render", "--out", "a.png", "--", path)
    fb.shell(fb.run("info", "a.png").stdout)
    assert pixels("a.png").min() == 255


def test_errors_name_the_users_line(fb):
    assert "scene.c:6:" in fb.refuses("render", write_scene("\nfb_bocks(c);"), saying="scene.c does not compile")
    assert "absent.h" in fb.refuses("render", write_scene("", top='#include "absent.h"'), saying="does not compile")
    fb.refuses("render", write_scene("lost();", top="void lost(void);"), saying="undefined symbol: lost")
    fb.refuses("render", write_scene(CLEAR), env={"CC": "no-such-compiler"}, saying="needs GCC 16")
    fb.refuses("render", write_scene(CLEAR), env={"CC": "sh -c 'echo unknown option $1 >&2; exit 1' old-cc"}, saying="needs GCC 16")
    fb.refuses("render", write_scene("", top="static int n = 9;", fields='.params = { FB_PARAM(n, "", .max = 5) }'), saying="the default n=9 is outside 0..5")
    Path("empty.c").write_text("int x;")
    fb.refuses("render", "empty.c", saying="has no FB_SCENE")


def test_assets_lie_beside_the_scene_and_a_parameters_file_where_it_is_typed(fb):
    scene = write_scene("fb_background(c, fb_gray(level / 255.0f));", path="sub/scene.c", fields='.setup = setup, .params = { FB_PARAM(data, "") }',
                        top='#include <stdlib.h>\nstatic const char *data = "n.txt"; static int level;'
                            'static void setup(FbRandom *r) { level = atoi(fb_load_text(data)) + atoi(fb_load_text("n.txt")); }')
    fb.refuses("render", scene, saying="sub/n.txt: No such file")
    Path("sub/n.txt").write_bytes(b"\xef\xbb\xbf20")
    Path("n.txt").write_text("3")
    assert (fb.picture(scene)[0, 0, 0], fb.picture(scene, "-D", "data=n.txt")[0, 0, 0]) == (40, 23)


SIMULATION = dict(top="static int steps; static float x; void step(FbRandom *r, float dt) { steps++; x += fb_random(r, -9, 9); }", fields=".step = step")


def test_frame_i_follows_i_steps_however_it_is_reached(fb):
    scene = write_scene("fb_background(c, fb_gray(steps / 255.0f)); fb_circle(c, x, 0, 9);", **SIMULATION)
    fb.run("render", scene, "--frames", 60, "--jobs", 1, "--out", "full")
    fb.run("render", scene, "--frames", 60, "--jobs", 8, "--out", "eight")
    fb.run("render", scene, "--start", 50, "--frames", 10, "--out", "late")
    for shard in (1, 2, 3):
        fb.run("render", scene, "--frames", 60, "--shard", f"{shard}/3", "--out", "shards")
    assert frames("full") == frames("eight") == frames("shards") and frames("late").items() <= frames("full").items()
    assert pixels("late/00057.png")[0, 0, 0] == 57


def test_a_scene_that_never_clears_keeps_its_trails(fb):
    scene = write_scene("fb_camera_2d(c); fb_rect(c, -50 + 10 * t.frame, 0, 5, 5);")
    fb.run("render", scene, "--start", 3, "--step", 2, "--frames", 3, "--out", "range")
    assert pixels("range/00007.png")[47, 2::10, 0].tolist() == [255] * 8 + [0] * 2
    clear = fb.picture(scene, "--start", 2, "--transparent")
    assert clear[47, 2::10, 3].tolist() == [255] * 3 + [0] * 7


def test_trails_fade_by_the_backgrounds_alpha_and_leave_no_ghost(fb):
    scene = write_scene("fb_background(c, fb_alpha(fb_color(0, 0, 1), 0.02)); if (t.frame == 0) fb_plane(c, 200, 200);", size=(8, 8))
    assert fb.picture(scene, "--start", 35)[0, 0].tolist() == [round(255 * 0.98**35)] * 2 + [255]
    assert fb.picture(scene, "--start", 400)[0, 0].tolist() == [0, 0, 255]
    fb.refuses("render", write_scene("if (t.frame == 0) " + CLEAR), saying="frame 1: frame 0 has an opaque fb_background")


@pytest.mark.parametrize("camera", ["", "fb_camera(c, (FbCamera){ .height = 100 });"], ids=["perspective", "orthographic"])
def test_post_processing_sees_colour_depth_and_parameters(fb, camera):
    Path("post.frag").write_text("""uniform float gain;
        void mainImage(out vec4 color, vec2 at) {
            color = vec4(1.0 - texelFetch(iChannel0, ivec2(at), 0).r, texelFetch(iChannel1, ivec2(at), 0).r / 255.0, gain, 1);
        }""")
    picture = fb.draw(camera + "fb_translate(c, 0, 0, 6.6); fb_rect(c, -20, 0, 40, 30);", "-D", "gain=0.2",
                      top="static float gain;", fields='.post_file = "post.frag", .params = { FB_PARAM(gain, "") }')
    assert (picture[40, 50].tolist(), picture[60, 50].tolist()) == ([0, 80, 51], [255, 255, 51])


def test_a_sleep_in_draw_changes_no_pixel(fb):
    scene = write_scene(CLEAR + "usleep(nap); fb_rotate_z(c, t.seconds); fb_plane(c, 50, 50);",
                        top="#include <unistd.h>\nstatic int nap;", fields='.params = { FB_PARAM(nap, "") }')
    for nap in (0, 30000):
        fb.run("render", scene, "--frames", 5, "-D", f"nap={nap}", "--out", nap)
    assert frames("0") == frames("30000") and len(names("0")) == 5


@pytest.mark.parametrize("misdeed, words", [
    ("*(volatile int *)0 = 1;", "crashed in draw (Segmentation fault)"),
    ("abort();", "crashed in draw (Aborted)"),
    ("deeper(0);", "crashed in draw"),
    ("exit(0);", "called exit() in draw"),
    ("_exit(0);", "a worker exited with status 0"),
    ("raise(SIGKILL);", "a worker was ended by signal 9"),
    ("fb_push(c);", "fb_push has no matching fb_pop"),
    ("fb_point(c, fb_vec3(0, NAN, 0));", "fb_point was given a number that is infinite"),
    ("for (int i = 0; i < 9; i++) fb_scale(c, 1e9, 1e9, 1e9); fb_sphere(c, 1);", "scaled to infinity"),
    ("for (;;) fb_push(c);", "deeper than the limit"),
    ("for (volatile int spin = 0;; spin = 1);", "draw took longer than the --frame-timeout of 2 s"),
])
def test_a_misdeed_is_reported_with_its_frame_and_a_command(fb, misdeed, words):
    scene = write_scene(f"{CLEAR} if (t.frame == 7) {{ {misdeed} }}", top="#include <signal.h>\n#include <stdlib.h>\n#include <unistd.h>\n"
                        "static int deeper(int n) { volatile char room[999] = { n }; return n < 0 ? 0 : deeper(n + 1) + room[n % 9]; }")
    errors = fb.refuses("render", scene, "--seed", 5, "--frame-timeout", 2, saying=["scene.c: frame 7: ", words])
    assert re.search("to reproduce: flipbook render scene.c --seed 5 .* --start 7 ", errors)
    assert "00007.png" not in names("out/scene") and not any(name.startswith(".") for name in names("out/scene"))


def test_a_crash_in_setup_or_step_says_so(fb):
    for function, signature in [("setup", "FbRandom *r"), ("step", "FbRandom *r, float dt")]:
        scene = write_scene(CLEAR, top=f"static void {function}({signature}) {{ *(volatile int *)0 = 1; }}", fields=f".{function} = {function}")
        fb.refuses("render", scene, saying=[f"crashed in {function}", "to reproduce"])


def test_watch_follows_saves_and_survives_a_compile_error(fb):
    def save_by_renaming(path, text):
        Path("saving").write_text(text)
        os.rename("saving", path)

    def shows(level):
        wait_for(lambda: Path("preview.png").exists() and pixels("preview.png")[0, 0, 0] == level)

    Path("level.h").write_text("#define LEVEL 10\n")
    source = Path(write_scene("fb_background(c, fb_gray(LEVEL / 255.0f));", top='#include "level.h"')).read_text()
    with open("log", "w") as log:
        watcher = fb.start("render", "scene.c", "--watch", "--out", "preview.png", stderr=log)
    try:
        shows(10)
        save_by_renaming("level.h", "#define LEVEL 20\n")
        shows(20)
        save_by_renaming("scene.c", source + "oops")
        wait_for(lambda: "does not compile" in Path("log").read_text())
        Path("scene.c").write_text(source.replace("LEVEL /", "2 * LEVEL /"))
        shows(40)
    finally:
        watcher.terminate()
    fb.refuses("render", "torus", "--watch", "--out", "a.png", saying="no file to watch")
