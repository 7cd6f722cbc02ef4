"""The recipes of docs/farms.md, run as they are written there."""

import getpass
import os
import socket
import subprocess
from pathlib import Path

import pytest
from support.docs import code_block
from support.flipbook import frames, wait_for

pytestmark = pytest.mark.farm


def check_against_a_plain_run(fb):
    fb.run("render", "arcs", "--frames", 240, "--seed", 7, "--size", "720p", "--out", "plain")
    assert frames("frames") == frames("plain")


def test_gnu_parallel(fb):
    fb.env["PARALLEL_HOME"] = os.getcwd()
    fb.shell(code_block("farms.md", "parallel "))
    check_against_a_plain_run(fb)


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@pytest.fixture
def slurm(fb, tmp_path_factory):
    """One node on loopback, with daemons, key and state of its own."""
    state, user, host = tmp_path_factory.mktemp("slurm"), getpass.getuser(), socket.gethostname().split(".")[0]
    (state / "slurm.conf").write_text(f"""
        ClusterName=test
        SlurmctldHost={host}(127.0.0.1)
        SlurmctldPort={free_port()}
        SlurmdPort={free_port()}
        CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
        SlurmUser={user}
        SlurmdUser={user}
        AuthInfo=socket={state}/munge.socket
        StateSaveLocation={state}
        SlurmdSpoolDir={state}/spool
        SlurmctldPidFile={state}/controller.pid
        SlurmdPidFile={state}/node.pid
        ProctrackType=proctrack/pgid
        TaskPlugin=task/none
        SelectType=select/cons_tres
        SelectTypeParameters=CR_CPU
        SlurmdParameters=config_overrides
        NodeName={host} NodeAddr=127.0.0.1 NodeHostname={host} CPUs=4
        PartitionName=all Nodes=ALL Default=YES State=UP
    """)
    (state / "key").write_bytes(os.urandom(128))
    (state / "key").chmod(0o600)
    fb.env.update(SLURM_CONF=str(state / "slurm.conf"), PATH=fb.env["PATH"] + ":/usr/sbin")
    daemons = []
    try:
        daemons.append(subprocess.Popen(f"munged --foreground --force --key-file={state}/key --socket={state}/munge.socket "
                                        f"--pid-file={state}/munge.pid --seed-file={state}/seed".split(), env=fb.env))
        wait_for((state / "munge.socket").exists)
        daemons += [subprocess.Popen([name, "-D"], env=fb.env) for name in ("slurmctld", "slurmd")]
        wait_for(lambda: subprocess.run(["sinfo", "-ho%t"], env=fb.env, capture_output=True, text=True).stdout.strip() == "idle")
        yield
    finally:
        for daemon in reversed(daemons):
            daemon.terminate()
            daemon.wait()


def test_a_slurm_job_array(fb, slurm):
    Path("render.sbatch").write_text(code_block("farms.md", "#SBATCH"))
    fb.shell("sbatch --wait render.sbatch")
    assert len(list(Path().glob("slurm-*_*.out"))) == 8
    check_against_a_plain_run(fb)
