"""The default tolerance forgives drift between processors, and nothing else."""

import re

import numpy as np
import pytest
from support.flipbook import ROOT
from support.pictures import grey, judged, result, verdict


@pytest.mark.parametrize("size", [(1, 1), (2, 3), (40, 30), (1920, 1080)])
@pytest.mark.parametrize("channel", [0, 1, 2])
def test_a_tint_of_8_levels_in_one_channel_fails(fb, size, channel):
    tinted = grey(*size)
    tinted[..., channel] += 8
    assert verdict(fb, grey(*size), tinted) == "different"


@pytest.mark.parametrize("size", [(24, 24), (1920, 1080)])
@pytest.mark.parametrize("channel", [2, 3], ids=["colour", "alpha"])
@pytest.mark.parametrize("where", [np.s_[5, 2:22], np.s_[2:22, 5], (np.arange(20), np.arange(20)), np.s_[-3:, -3:]], ids=["level", "upright", "diagonal", "spot"])
def test_a_thin_line_or_a_spot_of_32_levels_fails(fb, size, channel, where):
    marked = grey(*size)
    marked[..., channel][where] -= 32
    assert verdict(fb, grey(*size), marked) == "different"


def test_scattered_strays_at_an_edge_pass_up_to_a_count_and_options_move_the_limits(fb):
    edge = grey(160, 160)
    edge[:5, :, 0] = 255
    few, many = edge.copy(), edge.copy()
    few[5, 0:40:2, 0] = many[5, 0:42:2, 0] = 255
    assert [verdict(fb, edge, picture) for picture in (few, many)] == ["close", "different"]
    assert verdict(fb, edge, many, "--max-stray-pixels", 21) == "close"
    assert verdict(fb, edge, few, "--max-cluster-pixels", 0) == "different"
    assert verdict(fb, grey(), grey() - 8, "--ignore-levels", 8) == "close"
    assert all(re.search("-(levels|pixels) N", line) for line in fb.run("compare", "--help").stdout.splitlines() if "stray" in line)


def stars(count, level=255):
    """On a grainy sky, and in the same places whatever their number."""
    random = np.random.default_rng(1)
    sky = np.repeat(random.integers(8, 14, (360, 640, 1)), 3, axis=2)
    places = random.permutation(360 * 640)
    sky.reshape(-1, 3)[places[:300]] = 255
    sky.reshape(-1, 3)[places[300:300 + count]] = level
    return sky


def test_a_star_that_is_lost_added_or_recoloured_fails(fb):
    for expected, actual in ((stars(40), stars(0)), (stars(1), stars(0)), (stars(0), stars(1)), (stars(9, 40), stars(0))):
        assert "away from any edge" in result(fb, expected, actual)["message"]
    for level in (170, [255, 0, 0]):
        assert "dots that changed in strength" in result(fb, stars(40), stars(40, level))["message"]
    assert verdict(fb, stars(3), stars(3, 191)) == "close"  # each lost one sample of four
    assert verdict(fb, stars(40), stars(0), "--max-stray-pixels", 40) == "close"


def test_a_dot_at_the_tip_of_a_thin_triangle_passes(fb):
    thin = grey(160, 160)
    thin[80, :60, :3] = 200
    longer = thin.copy()
    longer[80, 62, :3] = 140
    assert verdict(fb, thin, longer) == verdict(fb, longer, thin) == "close"


def test_a_faint_patch_passes_only_if_it_is_small_and_on_a_blurred_edge(fb):
    def patched(picture, side, levels, *options):
        changed = picture.copy()
        changed[70:70 + side, 70:70 + side, :3] += levels
        return verdict(fb, picture, changed, *options)

    blurred = grey(160, 160)
    blurred[..., :3] = np.clip(np.arange(160) * 2 - 50, 40, 200)[:, None]
    assert [patched(blurred, 6, 3), patched(blurred, 4, -7)] == ["close"] * 2
    assert [patched(blurred, 12, 3), patched(blurred, 3, 8), patched(grey(160, 160), 6, 3)] == ["different"] * 3
    assert [patched(blurred, 6, 3, option, 8) for option in ("--max-cluster-pixels", "--max-stray-pixels")] == ["different"] * 2


def test_a_bias_of_even_one_level_fails_but_noise_does_not(fb):
    random = np.random.default_rng(2)
    picture = random.integers(50, 200, (203, 301, 3))
    halves, part, thin = (np.zeros_like(picture) for _ in range(3))
    halves[:100], halves[100:] = 2, -2
    part[50:114, 70:134, 2] = 1
    thin[::16] = -2
    for change in (2, -2, 1, [0, 1, 0], halves, part, thin):
        found = result(fb, picture, picture + change)
        assert found["verdict"] == "different" and "a tint" in found["message"]
    assert verdict(fb, picture, picture + 2, "--ignore-levels", 2) == "close"
    assert verdict(fb, picture, picture + random.integers(-2, 3, picture.shape)) == "close"
    assert verdict(fb, grey(), grey() - [0, 0, 0, 1]) == "different"


def test_real_drift_passes(fb):
    for scene in ("ball", "woodcut"):
        job = ["render", scene, "--size", "160x120", "--seed", 3, "--frames", 4, "--step", 7, "--start", 5, "--out"]
        fb.run(*job, f"here/{scene}")
        fb.run(*job, f"there/{scene}", env={"GALLIUM_OVERRIDE_CPU_CAPS": "sse4.1"})
    fb.run("compare", "here", "there")


def test_the_patch_that_drift_left_in_a_blurred_4k_frame_passes(fb):
    found = judged(fb, *(ROOT / f"tests/assets/drift/forks-{name}.png" for name in ("fma", "sse4")))
    assert (found["verdict"], found["largest_cluster_pixels"]) == ("close", 29)


def test_exact_allows_nothing(fb):
    nudged = grey()
    nudged[3, 4, 1] += 1
    assert (verdict(fb, grey(), nudged), verdict(fb, grey(), nudged, "--exact")) == ("close", "different")
    assert "1 pixel differs; the worst by 1 level at 4,3; PSNR 83.7 dB" in fb.run("compare", "expected.png", "actual.png").stdout
    fb.refuses("compare", "expected.png", "actual.png", "--exact", "--ignore-levels", 5, saying="--exact")
