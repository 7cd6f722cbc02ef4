"""A `draw` that remembers is caught whatever the scene's size, the frames and the workers; one that only looks so is not."""

from support.flipbook import frames, write_scene

# Each goes wrong late, in a scene that is large.
SINS = {
    "counter": "static float angle; if (t.frame > 20) angle += 0.01; x = angle;",
    "once-a-frame": "static int last; static float moved; if (t.frame > 20 && t.frame != last) moved++; last = t.frame; x = moved;",
    "switch": "static bool on; if (t.frame == 22) on = true; x = on;",
    "generator": "if (t.frame == 22) x = fb_random(kept, 0, 9);",
}
LIBRARY_SINS = {
    "rand": "if (t.frame == 22) x = rand();",
    "heap": "if (t.frame == 22) x = ++count[99];",
    "stream": "if (t.frame == 22) x = fgetc(file);",
}
WAYS = [["--jobs", 1], ["--jobs", 3, "--step", 2], ["--start", 22, "--frames", 1]]


def write_cases(cases, top="", setup="", fields=""):
    choices = ", ".join(f'"{name}"' for name in cases)
    switch = "".join(f"if (which == {index}) {{ {code} }}\n" for index, code in enumerate(cases.values()))
    return write_scene(f"float x = 0; fb_background(c, fb_gray(0));\n{switch} fb_plane(c, 1 + fmodf(x, 4.7f), 3);"
                       "for (int i = 0; i < 5000; i++) fb_rect(c, 100 + i, 0, 1, 1);", size=(8, 8),
                       top=f"{top}\nstatic int which; static FbRandom *kept; static void setup(FbRandom *r) {{ kept = r; {setup} }}",
                       fields=f'.setup = setup, .params = {{ FB_PARAM(which, "", .choices = FB_CHOICES({choices})) }}, {fields}')


def expect_caught(fb, cases):
    for name in cases:
        for way in WAYS:
            fb.refuses("render", "scene.c", "-D", f"which={name}", "--frames", 24, *way, "--clean", saying=["differently twice", "`step`"])


def test_state_in_the_scenes_variables_is_caught(fb):
    write_cases(SINS)
    expect_caught(fb, SINS)


def test_state_in_the_c_library_is_caught(fb):
    write_cases(LIBRARY_SINS, top="#include <stdio.h>\n#include <stdlib.h>\nstatic int *count; static FILE *file;",
                setup='count = realloc(calloc(1, 4), 400); count[99] = 0; if (which == 2) file = fopen("scene.c", "r");')
    expect_caught(fb, LIBRARY_SINS)


def test_state_that_cannot_be_seen_is_caught(fb):
    cases = {"unseen": "if (t.frame == 22) x = lrand48();"}
    write_cases(cases, top="#include <stdlib.h>")
    expect_caught(fb, cases)


def test_a_simulations_draw_is_checked_too(fb):
    cases = {name: SINS[name] for name in ("counter", "once-a-frame")}
    write_cases(cases, top="static void step(FbRandom *r, float dt) { fb_random(r, 0, 1); }", fields=".step = step")
    expect_caught(fb, cases)


def test_scratch_space_caches_and_a_reseeded_rand_pass(fb):
    cases = {
        "scratch": "static volatile float room; room = t.frame; x = room;",
        "cache": "static int last = -1; static float root; if (t.frame != last) root = sqrtf(last = t.frame); x = root;",
        "reseeded": "srand(t.frame); x = rand() % 5;",
    }
    write_cases(cases, top="#include <stdlib.h>")
    for name in cases:
        for jobs in (1, 3):
            fb.run("render", "scene.c", "-D", f"which={name}", "--frames", 6, "--jobs", jobs, "--out", f"{name}{jobs}")
        assert frames(f"{name}1") == frames(f"{name}3") and len(set(frames(f"{name}1").values())) > 1


def test_a_draw_that_changes_nothing_runs_once_a_frame(fb):
    setup = 'srand(time(NULL)); data = calloc(rand() % 9 + 1, 4); FILE *file = fopen("scene.c", "r"); if (fscanf(file, "%f", data) < 9) fclose(file);'
    write_scene('printf("drew %d at %f\\n", t.frame, sinf(t.seconds)); fb_background(c, fb_gray(*data));', size=(8, 8), fields=".setup = setup",
                top=f"#include <stdio.h>\n#include <stdlib.h>\n#include <time.h>\nstatic float *data; static void setup(FbRandom *r) {{ {setup} }}")
    assert fb.run("render", "scene.c", "--start", 1, "--frames", 20).stderr.count("drew") == 21
