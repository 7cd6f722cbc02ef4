"""All that decides a C scene's picture is in its identity and in the compile cache's key, and nothing else is."""

import os
import shutil
from pathlib import Path

from support.flipbook import CC, ROOT, pixels, wait_for, write_scene

GRAY = "fb_background(c, fb_gray((%s) / 255.0f));"


def write(path, text):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text(text)


def resume(fb, *options, scene="scene.c", **env):
    """The frame's level, and whether it had to be drawn."""
    drawn = fb.json("render", scene, "--out", "a.png", "--resume", *options, env=env)["drawn"]
    return pixels("a.png")[0, 0, 0], bool(drawn)


def test_defines_count_and_flags_that_change_no_pixel_do_not(fb):
    write_scene(GRAY % "LEVEL", size=(8, 8))
    assert resume(fb, CFLAGS="-DLEVEL=10") == (10, True)
    assert resume(fb, CFLAGS=f"-g -O0 -D LEVEL=10 -Wextra -I {os.getcwd()} -L/nowhere -lm", CC=f"env {CC}") == (10, False)
    write("flags", "-DLEVEL=20\r\n")
    assert resume(fb, CFLAGS="@flags") == (20, True)
    assert resume(fb, CC=f"{CC} -DLEVEL=30") == (30, True)
    write("flags", "@flags")
    fb.refuses("render", "scene.c", env={"CFLAGS": "@flags"}, saying="limit of 64 @files")
    fb.refuses("render", "scene.c", env={"CFLAGS": "-D'X"}, saying="CFLAGS has a quotation mark")


def test_headers_count_by_content_wherever_they_are_found(fb):
    write_scene(GRAY % "LEVEL", top='#include "level.h"', size=(8, 8))
    for folder, level in [("one", 10), ('the "same" \\ 日本', 10), ("two", 20)]:
        write(f"{folder}/level.h", f"#define LEVEL {level}\n")
    assert resume(fb, CPATH="one") == (10, True)
    assert resume(fb, CPATH=os.path.abspath('the "same" \\ 日本')) == (10, False)
    assert resume(fb, CPATH="two") == (20, True)
    write("level.h", "#define LEVEL 30\n")
    assert resume(fb, CPATH="two") == (30, True), "a new header beside the scene is found first"


def test_headers_that_only_look_alike_through_a_link_both_count(fb):
    write_scene(GRAY % "LEVEL", top='#include "config.h"\n#include "link/../config.h"', size=(8, 8))
    write("config.h", "// another\n")
    Path("vendor/include").mkdir(parents=True)
    os.symlink("vendor/include", "link")
    for level in (10, 20):
        write("vendor/config.h", f"#define LEVEL {level}\n")
        assert resume(fb) == (level, True)


def test_an_embedded_file_counts_by_its_bytes_and_is_an_input(fb):
    write_scene(GRAY % "levels[0]", top='static const unsigned char levels[] = {\n#embed "a #$$ b.png"\n};', size=(8, 8))
    for folder, data in [("one", b"\r\n"), ("same", b"\r\n"), ("two", b"\n")]:
        Path(folder).mkdir()
        Path(folder, "a #$$ b.png").write_bytes(data)
    assert [resume(fb, CFLAGS=f"--embed-dir={folder}") for folder in ("one", "same", "two")] == [(13, True), (13, False), (10, True)]
    for level in (0, 200):
        Path("a #$$ b.png").write_bytes(bytes([level]))
        assert resume(fb, CFLAGS="--embed-dir=two") == (level, True)
    fb.refuses("render", "scene.c", "--out", "a #$$ b.png", saying="input")
    assert Path("a #$$ b.png").read_bytes() == bytes([200])


def test_a_system_header_is_compiled_anew_but_is_no_part_of_the_identity(fb):
    write_scene(GRAY % "LEVEL", top="#include <level.h>", size=(8, 8))
    seen = []
    for level in (10, 20):
        write("system/level.h", f"#define LEVEL {level}\n")
        seen.append((fb.picture("scene.c", env={"C_INCLUDE_PATH": "system"})[0, 0, 0], fb.json("info", "picture.png")["identity"]))
    assert seen == [(10, seen[0][1]), (20, seen[0][1])]


def test_further_sources_objects_and_libraries_count(fb):
    write_scene(GRAY % "level()", top="int level(void);", size=(8, 8))
    write("sub/lib.c", '#include "own.h"\nint level(void) { return OWN; }\n')
    for level in (10, 20):
        write("sub/own.h", f"#define OWN {level}\n")
        assert (resume(fb, CFLAGS="sub/lib.c"), resume(fb, CFLAGS="sub/lib.c")) == ((level, True), (level, False))
    write("sub/lib.c", "int level(void) { return 25; }\n")
    assert resume(fb, CFLAGS="sub/lib.c") == (25, True)
    for level in (30, 40):
        fb.shell(f"echo 'int level(void) {{ return {level}; }}' | {CC} -fPIC -x c -c - -o lib.o; ar rc sub/liblevel.a lib.o")
        assert resume(fb, CFLAGS="lib.o") == resume(fb, CFLAGS="-Lsub -llevel") == (level, True)


READER = """#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>
static enum { FOPEN, OPEN, OPENAT, LOG, DEVICE } how;
static enum { SETUP, STEP, DRAW } when;
static unsigned char level;
static void load(unsigned now)
{
    if (now != when)
        return;
    if (how == LOG)
        fclose(fopen("log", "a"));
    else if (how == FOPEN || how == DEVICE)
        level = fgetc(fopen(how == FOPEN ? "data" : "/dev/urandom", "rb"));
    else if (read(how == OPEN ? open("data", O_RDONLY) : openat(open("sub", O_RDONLY), "../data", O_RDONLY), &level, 1) != 1)
        level = 0;
}
static void setup(FbRandom *r) { load(SETUP); }
static void step(FbRandom *r, float dt) { load(STEP); }
"""


def test_files_that_a_scene_opens_are_tracked_in_setup_and_refused_later(fb):
    os.mkdir("sub")
    write_scene('load(DRAW);' + GRAY % "level", top=READER, size=(8, 8),
                fields='.setup = setup, .step = step, .params = { FB_PARAM(when, "", .choices = FB_CHOICES("setup", "step", "draw")),'
                       'FB_PARAM(how, "", .choices = FB_CHOICES("fopen", "open", "openat", "log", "device")) }')
    for how in ("fopen", "open", "openat"):
        for level in (10, 20):
            Path("data").write_bytes(bytes([level]))
            assert (resume(fb, "-D", f"how={how}"), resume(fb, "-D", f"how={how}")) == ((level, True), (level, False))
    fortified = {"CFLAGS": "-D_FILE_OFFSET_BITS=64 -D_FORTIFY_SOURCE=2"}
    for when, how in [("draw", "fopen"), ("step", "open")]:
        fb.refuses("render", "scene.c", "-D", f"when={when}", "-D", f"how={how}", env=fortified, saying=[f"opens data in {when}", "Move that to `setup`"])
    fb.refuses("render", "scene.c", "-D", "how=device", saying=["/dev/urandom", "FbRandom"])
    fb.run("render", "scene.c", "-D", "when=draw", "-D", "how=log", "--frames", 2)


def test_the_clock_starts_in_2000_and_follows_the_frame(fb):
    write_scene("struct timeval now; gettimeofday(&now, NULL); struct timespec steady; clock_gettime(CLOCK_MONOTONIC, &steady);"
                "char date[40]; strftime(date, 40, \"%F %T\", localtime(&now.tv_sec));"
                'if (t.frame == 5) printf("%s.%ld %ld %ld\\n", date, now.tv_usec, steady.tv_sec, clock());'
                "fb_background(c, fb_color(r / 255.0f, g / 255.0f, b / 255.0f));", size=(8, 8), fields=".setup = setup",
                top="#include <stdio.h>\n#include <stdlib.h>\n#include <sys/time.h>\n#include <time.h>\n#include <unistd.h>\nstatic int r, g, b;"
                    "static void setup(FbRandom *_) { srand(time(NULL) ^ getpid() ^ clock()); r = rand() % 256; g = rand() % 256; b = rand() % 256; }")
    assert fb.picture("scene.c").tolist() == fb.picture("scene.c").tolist()
    said = fb.run("render", "scene.c", "--fps", 2, "--start", 5, "--out", "a.png", env={"TZ": "JST-9"}).stderr
    assert "2000-01-01 00:00:02.500000 2 2500000\n" in said
    write_scene("", top="#include <sys/random.h>\nstatic int n; static void setup(FbRandom *r) { n = getrandom(&n, 4, 0); }", fields=".setup = setup")
    fb.refuses("render", "scene.c", saying="asks the system for random numbers")


def test_a_frame_from_an_older_revision_is_another_recipes(fb):
    shutil.copy(ROOT / "tests/assets/map.png", "old.png")
    fb.run("render", "arcs", "--size", "8x8", "--out", "new.png")
    assert (fb.json("info", "old.png")["revision"], fb.json("info", "new.png")["revision"]) == (1, 2)
    assert fb.json("render", "arcs", "--size", "8x8", "--out", "old.png", "--resume")["drawn"] == 1


def test_watch_sees_a_missing_header_appear_and_a_further_source_change(fb):
    write_scene(GRAY % "LEVEL + more()", top='#include "level.h"\nint more(void);', size=(8, 8), path="sub/scene.c")
    write("more.c", "int more(void) { return 1; }")
    fb.env["CFLAGS"] = "more.c"
    with open("log", "w") as log:
        watcher = fb.start("render", "sub/scene.c", "--watch", "--out", "a.png", stderr=log)
    try:
        wait_for(lambda: "Watching" in Path("log").read_text())
        write("sub/level.h", "#define LEVEL 10\n")
        wait_for(lambda: Path("a.png").exists() and pixels("a.png")[0, 0, 0] == 11)
        write("more.c", "int more(void) { return 2; }")
        wait_for(lambda: pixels("a.png")[0, 0, 0] == 12)
    finally:
        watcher.terminate()
