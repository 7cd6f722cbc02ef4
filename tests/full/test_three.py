"""The plain look beside three.js, which shares no code with us."""

import subprocess

import numpy as np
import pytest
from support import models
from support.flipbook import ROOT, names, pixels, psnr

pytestmark = pytest.mark.full


@pytest.mark.parametrize("name", ["sampler.glb", "rock.stl"])
def test_plain_is_within_30_db_of_three_js(fb, name):
    models.sampler().save("sampler.glb")
    corners = models.rock(2000)
    facets = corners.reshape(-1, 3, 3)
    normals = np.cross(facets[:, 1] - facets[:, 0], facets[:, 2] - facets[:, 0])
    models.write("rock.stl", models.stl(corners, normals))
    job = [name, "--size", "400x300", "--frames", "40"]
    subprocess.run([ROOT / "tests/bench/peers/three/render", *job, "--look", "plain", "--loop", "30", "--out", "theirs"], check=True, timeout=300)
    fb.run("render", *job, "-D", "look=plain", "-D", "up=y", "--duration", 0.5, "--out", "ours")
    assert len(names("theirs")) == 40
    assert min(psnr(pixels(f"ours/{frame}")[..., :3], pixels(f"theirs/{frame}")[..., :3]) for frame in names("theirs")) > 30
