"""Signals, full disks, hostile surroundings and limits. `make test-full` repeats the trials many times."""

import os
import random
import resource
import shutil
import signal
import subprocess
import tempfile
import time
from pathlib import Path

import pytest
from PIL import Image
from support.flipbook import BINARY, ROOT, TINY, frames, names, pixels, unsanitized, wait_for, write_scene

JOB = ["render", "torus", "--size", "320x240", "--frames", 60, "--jobs", 3]


def group_members(group):
    """The living processes of a process group."""
    members = []
    for entry in filter(str.isdigit, os.listdir("/proc")):
        try:
            state, _, its_group = Path(f"/proc/{entry}/stat").read_text().rsplit(")", 1)[1].split()[:3]
        except OSError:
            continue
        if int(its_group) == group and state != "Z":
            members.append(int(entry))
    return members


def interrupt(fb, chance, *arguments, within):
    """Starts a run, and signals it or one of its children. Returns its status and whether the parent was hit."""
    run = fb.start(*arguments, "--quiet", start_new_session=True, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
    time.sleep(chance.uniform(0, within))
    children = [pid for pid in group_members(run.pid) if pid != run.pid]
    victim = chance.choice(children) if children and chance.random() < 0.5 else run.pid
    number = chance.choice([signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
    try:
        os.kill(victim, number)
    except ProcessLookupError:
        pass
    errors = run.communicate(timeout=60)[1].decode()
    wait_for(lambda: not group_members(run.pid))
    assert run.returncode in ((0, -number) if victim == run.pid else (0, 2)), errors
    assert (run.returncode == 2) == errors.count("flipbook: ")
    return run.returncode


def timed(action):
    start = time.monotonic()
    action()
    return time.monotonic() - start


TRIALS = [6, pytest.param(200, marks=pytest.mark.full)]


def check_that_a_sequence_survives(fb, job, trials):
    fb.run(*job, "--seed", 1, "--out", "older")
    length = timed(lambda: fb.run(*job, "--out", "plain"))
    older, plain, chance = frames("older"), frames("plain"), random.Random(1)
    for _ in range(trials):
        shutil.rmtree("f", ignore_errors=True)
        shutil.copytree("older", "f")
        status = interrupt(fb, chance, *job, "--out", "f", within=length)
        for name in plain:
            assert Image.open(f"f/{name}").tobytes() in ((plain[name],) if status == 0 else (plain[name], older[name]))
        fb.run(*job, "--out", "f", "--resume")
        assert frames("f") == plain


@pytest.mark.parametrize("trials", TRIALS)
def test_a_sequence_survives_signals_at_random_moments(fb, trials):
    check_that_a_sequence_survives(fb, JOB, trials)


KINDS = {
    "text": ["title", "--start", 300],
    "trails": ["silk"],
    "layers": [ROOT / "tests/assets/layers.c"],
    "buffer": [ROOT / "src/cli/starters/buffer.frag"],
    "model": ["models/vase.ply"],
    "depth": ["models/vase.ply", "--pass", "depth"],
}


@pytest.fixture(params=KINDS)
def any_scene(fb, request):
    """Each kind of scene in turn, as arguments for `render`."""
    scene = KINDS[request.param]
    if "models/vase.ply" in scene:
        fb.shell(f"'{ROOT}/tools/sample-models' models")
    return scene


@pytest.mark.full
def test_every_kind_of_scene_survives_signals(fb, any_scene):
    check_that_a_sequence_survives(fb, ["render", *any_scene, "--size", "160x120", "--frames", 12, "--jobs", 3], trials=20)


@pytest.mark.parametrize("trials", [3, pytest.param(50, marks=pytest.mark.full)])
@pytest.mark.parametrize("name, job", [("a.mp4", JOB), ("a.gif", [*JOB, "--frames", 20]), ("a.png", ["render", "torus", "--size", "4200x4200"])], ids=["mp4", "gif", "poster"])
def test_a_single_file_is_the_older_one_or_whole(fb, name, job, trials):
    path, chance = Path("f", name), random.Random(2)
    length = timed(lambda: fb.run(*job, "--out", path))
    whole = path.read_bytes()
    for _ in range(trials):
        path.write_bytes(b"older")
        status = interrupt(fb, chance, *job, "--out", path, within=length)
        assert path.read_bytes() in ((whole,) if status == 0 else (whole, b"older"))
        if status == -signal.SIGKILL:  # its draft is the next run's to remove, and the next trial may be stopped too soon
            fb.run("render", "torus", *TINY, "--frames", 1, "--out", path)
        assert names("f") == [name]


def limited(kind, amount):
    return {"preexec_fn": lambda: resource.setrlimit(kind, (amount, amount))}


@pytest.mark.parametrize("out, options", [("00000.png", []), ("00000.png", ["--size", "4200x4200"]), ("#####.png", ["--frames", 4]), ("a.mov", ["--frames", 30])])
def test_a_file_size_limit_is_an_error_that_loses_nothing(fb, out, options):
    kept = Path("f", out.replace("#", "0"))
    fb.run("render", "torus", *TINY, "--frames", 1, "--out", kept)
    older = kept.read_bytes()
    fb.refuses("render", "torus", *options, "--out", f"f/{out}", env={"MESA_SHADER_CACHE_DISABLE": "true"}, saying=str(kept),
               **limited(resource.RLIMIT_FSIZE, 20000))
    assert names("f") == [kept.name] and kept.read_bytes() == older


def can_mount():
    return subprocess.run("unshare -rm mount -t tmpfs none /mnt", shell=True, capture_output=True).returncode == 0


@pytest.mark.skipif(not can_mount(), reason="needs a mount namespace")
@pytest.mark.parametrize("out", ["disk/frames", "disk/a.mov", "disk/a.gif"])
def test_a_full_disk_is_an_error_that_names_the_path(fb, out):
    os.mkdir("disk")
    fb.shell(f"unshare -rm sh -c 'mount -t tmpfs -o size=200k none disk; flipbook render torus -n 30 -q -o {out} 2>errors; echo $? >status; cp -r disk after'")
    errors = Path("errors").read_text()
    assert Path("status").read_text() == "2\n" and "No space left" in errors and out in errors
    assert all(path.suffix == ".png" and pixels(path).any() for path in Path("after").rglob("*") if path.is_file())


def test_a_full_standard_output_is_an_error(fb):
    with open("/dev/full", "w") as full:
        fb.refuses("render", "torus", "--out", "-", stdout=full, saying="No space left")
        fb.refuses("list", stdout=full, saying="No space left")


def check_the_right_picture_or_an_error(fb, scene, step):
    job = ["render", *scene, "--jobs", 1, "--quiet", "--out"]
    fb.run(*job, "right.png")
    statuses = set()
    for megabytes in range(30, 700, step):
        done = fb.run(*job, "tight.png", status=None, **limited(resource.RLIMIT_AS, megabytes << 20))
        statuses.add(done.returncode)
        if done.returncode == 0:
            fb.run("compare", "right.png", "tight.png", "--exact")
        else:
            assert done.stderr.splitlines()[-1].startswith("flipbook: "), done.stderr
    assert statuses == {0, 2}


@unsanitized
@pytest.mark.parametrize("step", [60, pytest.param(5, marks=pytest.mark.full)])
def test_too_little_memory_gives_the_right_picture_or_an_error(fb, step):
    check_the_right_picture_or_an_error(fb, ["forks", "--size", "4k"], step)


@unsanitized
@pytest.mark.full
def test_every_kind_of_scene_survives_too_little_memory(fb, any_scene):
    check_the_right_picture_or_an_error(fb, [*any_scene, "--size", "1080p"], step=15)


@unsanitized
def test_input_past_a_limit_is_refused_in_little_memory_and_time(fb):
    Path("long.suite").write_text("".join(f"case{i} arcs\n" for i in range(100_001)))
    with open("huge.frag", "w") as huge:
        huge.truncate(1 << 32)
    surface = write_scene("fb_mesh_surface((FbSurface){ at, .columns = 40000, .rows = 40000 });", top="static FbVec3 at(float u, float v, const void *p) { return fb_vec3(u, v, 0); }")
    fb.run("info", surface)

    def capped():
        resource.setrlimit(resource.RLIMIT_AS, (200 << 20,) * 2)
        resource.setrlimit(resource.RLIMIT_CPU, (5, 5))

    for arguments in (["test", "long.suite"], ["render", "huge.frag"], ["render", surface], ["render", "torus", "--fps", 10000, "--duration", 1e6]):
        fb.refuses(*arguments, saying="limit", preexec_fn=capped)


@pytest.mark.full
def test_macros_that_expand_for_too_long_are_refused(fb):
    doubling = "".join(f"#define A{i + 1}(x) A{i}(x) A{i}(x)\n" for i in range(11))
    Path("slow.frag").write_text("#define A0(x)\n" + doubling + "A11(1)\n" * 1_000_000)
    fb.refuses("render", "slow.frag", saying="limit of 10 seconds")


def test_stray_driver_settings_change_no_pixel(fb):
    stray = {"LP_PERF": "no_blend,no_depth", "LP_NUM_THREADS": "4", "LP_NATIVE_VECTOR_WIDTH": "512", "GALLIUM_DRIVER": "softpipe",
             "GALLIVM_PERF": "nopt", "MESA_GL_VERSION_OVERRIDE": "2.1", "MESA_EXTENSION_OVERRIDE": "-GL_ARB_clip_control",
             "LIBGL_ALWAYS_SOFTWARE": "0", "GALLIUM_HUD": "fps", "force_glsl_version": "110", "DISPLAY": ":99"}
    for backend in ("auto", "egl"):
        job = ["arcs", *TINY, "--backend", backend]
        assert (fb.picture(*job, env=stray) == fb.picture(*job)).all()


def test_a_decimal_comma_locale_changes_nothing(fb):
    Path("comma").write_text('LC_NUMERIC\ndecimal_point ","\nthousands_sep ""\ngrouping -1\nEND LC_NUMERIC\n')
    Path("ascii").write_text("<code_set_name> ASCII\n<escape_char> /\nCHARMAP\n" + "".join(f"<U{n:04X}> /x{n:02x}\n" for n in range(128)) + "END CHARMAP\n")
    subprocess.run("localedef -c -f ./ascii -i ./comma ./xx_XX".split(), capture_output=True)
    scene = write_scene('if (*localeconv()->decimal_point != \',\') fb_fail("no comma"); fb_background(c, fb_gray(level));',
                        top='#include <locale.h>\nstatic float level; static void setup(FbRandom *r) { setlocale(LC_NUMERIC, ""); }',
                        fields='.setup = setup, .params = { FB_PARAM(level, "") }')
    env = {"LOCPATH": os.getcwd(), "LC_NUMERIC": "xx_XX", "LC_ALL": ""}
    assert fb.json("render", scene, "-D", "level=0.2", "--zoom", 1.5, "--out", "a.png", env=env)["seconds"] > 0
    assert pixels("a.png")[0, 0, 0] == 51 and "--zoom 1.5 --set level=0.2" in fb.run("info", "a.png").stdout


def test_an_ordinary_user_needs_no_display_home_cache_or_stdin(fb):
    expected = fb.picture("torus", *TINY)
    as_nobody = {"user": 65534, "group": 65534, "extra_groups": []} if os.geteuid() == 0 else {}
    with tempfile.TemporaryDirectory() as folder:
        os.chmod(folder, 0o777)
        shutil.copy(BINARY, folder)
        shutil.copy(ROOT / "scenes/torus.c", folder)
        os.mkdir(f"{folder}/locked", 0o555)

        def run(arguments, **env):
            return subprocess.run(f"./flipbook render {arguments} -q -s 64x48 <&-", shell=True, cwd=folder, text=True, capture_output=True,
                                  env={"PATH": os.environ["PATH"], "TMPDIR": folder, **env}, **as_nobody)

        for done in (run("torus -o a.png"), run("torus.c -o b.png"), run("torus.c -o c.png --backend egl", XDG_CACHE_HOME=f"{folder}/locked")):
            assert (done.returncode, done.stderr) == (0, "")
        assert all((pixels(f"{folder}/{name}.png") == expected).all() for name in "abc")
        refused = run("torus -o locked")
        assert refused.returncode == 2 and "locked/00000.png: Permission denied" in refused.stderr
        assert names(folder) == ["a.png", "b.png", "c.png", "flipbook", "locked", "torus.c"]


def test_without_osmesa_egl_is_used_and_without_either_it_says_what_to_install(fb):
    expected = fb.picture("torus", *TINY)
    os.mkdir("lib")
    hidden = {"LD_LIBRARY_PATH": f"{os.getcwd()}/lib"}
    Path("lib/libOSMesa.so.8").touch()
    assert (fb.picture("torus", *TINY, env=hidden) == expected).all()
    assert fb.json("info", "picture.png")["renderer"].endswith("egl")
    fb.refuses("render", "torus", "--backend", "osmesa", env=hidden, saying="install libosmesa6")
    Path("lib/libEGL.so.1").touch()
    fb.refuses("render", "torus", env=hidden, saying=["libosmesa6", "libegl1"])


def test_a_gpu_is_used_only_if_asked_for_and_never_stood_in_for(fb):
    done = fb.run("render", "torus", *TINY, "--backend", "gpu", "--out", "a.png", status=None)
    assert "no GPU" in done.stderr if done.returncode else "llvmpipe" not in fb.json("info", "a.png")["renderer"]


def test_a_gl_error_is_never_a_frame(fb):
    # The scene spoils the worker's own context, as a faulty driver would.
    scene = write_scene("""fb_background(c, fb_gray(0));
        void *egl = dlopen("libEGL.so.1", RTLD_LAZY | RTLD_NOLOAD);
        if (t.frame == 3)
            ((void (*(*)(const char *))(int))dlsym(egl, "eglGetProcAddress"))("glEnable")(-1);""", top="#include <dlfcn.h>")
    fb.refuses("render", scene, "--backend", "egl", saying=["frame 3", "error 0x0500"])
    assert "00003.png" not in names("out/scene")


@unsanitized
@pytest.mark.parametrize("many", [1000, pytest.param(20000, marks=pytest.mark.full)])
def test_memory_does_not_grow_with_the_frames(fb, many):
    job = ["render", "supershape", *TINY, "-D", "detail=20", "--stats"]
    fb.run(*job, "--out", "warm.png")
    small_pages = {"GLIBC_TUNABLES": "glibc.malloc.hugetlb=0"}  # huge ones count in steps as large as the margin
    few_peak, many_peak = (fb.json(*job, "--frames", count, "--out", count, env=small_pages)["stats"]["peak_mb"] for count in (50, many))
    assert many_peak <= few_peak + 2 and len(names(str(many))) == many


@unsanitized
@pytest.mark.full
@pytest.mark.parametrize("scene", ["arcs", "forks"])
def test_a_poster_stays_under_a_gigabyte(fb, scene):
    run, peak = fb.start("render", scene, "--size", "20000x20000", "--jobs", 2, "--out", "poster.png", start_new_session=True), 0
    while run.poll() is None:
        try:
            sizes = [Path(f"/proc/{pid}/smaps_rollup").read_text().split("Pss:")[1].split()[0] for pid in group_members(run.pid)]
            peak = max(peak, 1024 * sum(map(int, sizes)))
        except (OSError, IndexError):  # one has just ended
            pass
        time.sleep(0.02)
    assert run.returncode == 0 and 0 < peak < 1e9
    reduced = Image.open("poster.png").reduce(40)
    reduced.save("reduced.png")
    assert abs(pixels("reduced.png") - fb.picture(scene, "--size", "500x500", "--samples", 64)).mean() < 1
