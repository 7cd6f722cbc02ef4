"""From a package, and from a clone, to frames: as an ordinary user, outside the checkout."""

import os
import re
import subprocess
import tempfile
from pathlib import Path

import pytest
from support.flipbook import BUILD, CC, ROOT, pixels

pytestmark = pytest.mark.full

AS_USER = {"user": 65534, "group": 65534, "extra_groups": []} if os.geteuid() == 0 else {}
FIRST_MINUTE = """
    flipbook render torus --out torus.png
    flipbook new mine.c && flipbook render mine.c --out c.png
    flipbook new mine.frag && flipbook render mine.frag --out shader.png
    flipbook new text.c --from 2d && flipbook render text.c --out text.png
    flipbook render models/vase.ply --out model.png
"""


@pytest.fixture
def home():
    with tempfile.TemporaryDirectory() as folder:
        os.chmod(folder, 0o777)
        yield Path(folder)


def as_user(home, prefix, script):
    environment = {"HOME": str(home), "PATH": f"{prefix}/bin:{os.environ['PATH']}", "MANPATH": f"{prefix}/share/man"}
    return subprocess.run(["bash", "-ec", script], cwd=home, env=environment, check=True, text=True, stdout=subprocess.PIPE, **AS_USER).stdout


def check_first_minute(home, prefix):
    subprocess.run([ROOT / "tools/sample-models", home / "models"], check=True)
    as_user(home, prefix, FIRST_MINUTE)
    assert all(pixels(home / name).std() > 10 for name in ("torus.png", "c.png", "shader.png", "text.png", "model.png"))


def test_the_package(home):
    subprocess.run(["make", "-s", "deb", f"BUILD={BUILD.relative_to(ROOT)}"], cwd=ROOT, check=True)
    package = max(BUILD.glob("*.deb"), key=os.path.getmtime)
    subprocess.run(["apt-get", "install", "--simulate", "--no-install-recommends", package], check=True, capture_output=True)
    subprocess.run(["dpkg-deb", "--extract", package, home / "root"], check=True)
    prefix = home / "root/usr"
    check_first_minute(home, prefix)

    depends = subprocess.check_output(["dpkg-deb", "--field", package, "Depends"], text=True)
    linked = re.findall(r"NEEDED +(lib\S+)", subprocess.check_output(["objdump", "-p", prefix / "bin/flipbook"], text=True))
    lazy = re.findall(r'"(.+)"', (BUILD / "sonames.h").read_text())
    assert linked and lazy
    for library in linked + lazy:
        owners = re.findall(r"^([^:]+):", subprocess.check_output(["dpkg", "--search", f"*/{library}"], text=True), re.M)
        assert set(owners) & set(re.split(r"[ ,]+", depends)), library

    manual = as_user(home, prefix, "MANWIDTH=200 man --warnings flipbook 2>&1")
    assert "--shutter DEGREES" in manual and "flipbook compare" in manual and "warning" not in manual

    for script in ("bash-completion/completions/flipbook", "zsh/vendor-completions/_flipbook", "fish/vendor_completions.d/flipbook.fish"):
        assert (prefix / "share" / script).exists()


def test_a_clone_installs_and_uninstalls(home):
    subprocess.run(["git", "clone", "--quiet", f"file://{ROOT}", home / "clone"], check=True)
    subprocess.run(["chmod", "-R", "a+rwX", home / "clone"], check=True)
    prefix = home / "my prefix"
    as_user(home, prefix, 'make -s -C clone install PREFIX="$HOME/my prefix"; mv clone elsewhere')
    check_first_minute(home, prefix)
    assert (prefix / "include/flipbook.h").exists()
    as_user(home, prefix, 'make -s -C elsewhere uninstall PREFIX="$HOME/my prefix"')
    assert [path for path in prefix.rglob("*") if path.is_file()] == []


def test_clang_builds_it_and_gets_the_same_pixels(fb):
    subprocess.run(["make", "-s", "BUILD=build/clang", "CC=clang-22", "WERROR=-Werror"], cwd=ROOT, check=True)
    for scene in ("arcs", "forks", "silk"):
        job = [scene, "--size", "320x240", "--start", "9"]
        subprocess.run([ROOT / "build/clang/flipbook", "render", *job, "--quiet", "--out", "clang.png"], check=True)
        assert (pixels("clang.png") == fb.picture(*job)).all()


def test_an_older_compiler_is_refused_by_name(tmp_path):
    older = f"{CC} -w -D__GNUC__=15 -D__clang_major__=21"
    done = subprocess.run(["make", "-s", f"BUILD={tmp_path}", f"CC={older}"], cwd=ROOT, capture_output=True, text=True)
    assert done.returncode != 0 and "needs GCC 16 or clang 22" in done.stderr
