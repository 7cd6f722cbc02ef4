"""The built-in scenes, against their references and against themselves."""

import pytest
from support.flipbook import ROOT, SIX_SCENES, pixels, psnr

SUITE = ROOT / "tests/scenes.suite"
ALL_SCENES = sorted(path.stem for path in (ROOT / "scenes").glob("*.c"))
WITHOUT_FMA = {"GALLIUM_OVERRIDE_CPU_CAPS": "sse4.1"}


@pytest.mark.parametrize("options, env", [([], {}), (["--backend", "egl"], {}), ([], WITHOUT_FMA)], ids=["default", "egl", "without-fma"])
def test_goldens_pass(fb, options, env):
    report = fb.json("test", SUITE, *options, "--out", ROOT / "out/failures/scenes", env=env)
    assert report["orphans"] == []
    assert {result["group"] for result in report["results"]} >= set(ALL_SCENES)


@pytest.mark.parametrize("scene", ALL_SCENES)
def test_the_default_tolerance_allows_another_processor_but_not_the_next_frame(fb, scene):
    for name, start, env in [("here", 9, {}), ("there", 9, WITHOUT_FMA), ("next", 10, {})]:
        fb.run("render", scene, "--start", start, "--out", f"{name}.png", env=env)
    fb.run("compare", "here.png", "there.png")
    fb.run("compare", "here.png", "next.png", status=1)


@pytest.mark.parametrize("scene", ALL_SCENES)
def test_another_seed_gives_another_picture(fb, scene):
    for seed in (0, 1, 2):
        fb.run("render", scene, "--size", "160x120", "--start", 3, "--seed", seed, "--out", f"{seed}.png")
    for pair in [("0.png", "1.png"), ("1.png", "2.png")]:
        fb.run("compare", *pair, status=1)


@pytest.mark.parametrize("job", ["torus", "sphere", "supershape", "forks", "forks -D rack", "sphere -D morph -D jiggle=5 -D noise=20", "torus --fps 29.97"])
def test_a_loop_closes_and_its_last_frame_is_not_its_first(fb, job):
    job = [*job.split(), "--size", "96x96", "--duration", 0.2]
    count = fb.json("render", *job, "--out", "loop")["frames"]
    first = pixels("loop/00000.png")
    assert (fb.picture(*job, "--start", count) == first).all()
    assert (pixels(f"loop/{count - 1:05}.png") != first).any()


@pytest.mark.parametrize("scene", ["torus", "sphere", "supershape", "forks"])
def test_a_loop_has_no_jump_where_it_closes(fb, scene):
    job = [scene, "--size", "96x96", "--duration", 1, "--fps", 2000]
    last, first, second = (fb.picture(*job, "--start", frame) for frame in (1999, 0, 1))
    assert abs(last - first).mean() < 2 * abs(first - second).mean()


@pytest.mark.parametrize("scene", SIX_SCENES)
def test_samples_converge(fb, scene):
    job = [scene, "--size", "96x72"]
    reference = fb.picture(*job, "--samples", 256)
    errors = [abs(fb.picture(*job, "--samples", samples) - reference).mean() for samples in (1, 4, 16, 64)]
    assert errors == sorted(errors, reverse=True) and errors[3] < errors[0] / 5


@pytest.mark.parametrize("setting, named", [("lon_n1=0", "lon_n1=0"), ("lat_n2=-1", "lat_n2=-1"), ("lon_n3=-0.5", "lon_n3=-0.5")])
def test_a_supershape_that_would_be_infinite_is_refused(fb, setting, named):
    fb.refuses("render", "supershape", "-D", setting, saying=[named, "infinite"])
    fb.refuses("render", "supershape", "-D", "lat_n1=0.001", "-D", "lat_n2=9", saying=["lat_n1=0.001", "infinity"])


@pytest.mark.parametrize("page", ["solids", "flat", "glass"])
def test_a_scene_written_for_0_1_0_shows_what_that_drew(fb, page):
    now = fb.picture(ROOT / "tests/assets/sampler.c", "-D", f"page={page}", "--size", "240x150", "--samples", 16)
    assert psnr(now, pixels(ROOT / f"tests/assets/v0.1.0/sampler/{page}.png")) > 33
