"""A real one-node SLURM cluster in its own network namespace, which has only loopback."""

import os
import shlex
import shutil
import socket
import subprocess
import time
from contextlib import ExitStack, contextmanager
from importlib.util import find_spec

CLIENTS = (
    "sbatch",
    "scancel",
    "scontrol",
    "sinfo",
    "squeue",
    "srun",
    "sacct",
    "sacctmgr",
    "sshare",
)
PROGRAMS = ("munged", "slurmctld", "slurmd", "unshare", "nsenter", "ip", *CLIENTS)


def obstacle():
    """Why the cluster cannot start here, if it cannot."""
    if missing := [name for name in PROGRAMS if not shutil.which(name)]:
        return f"not installed: {', '.join(missing)} (.ci/run installs them)"
    if not find_spec("snakemake_executor_plugin_slurm"):
        return "the slurm extra is not installed (make setup-slurm)"
    if os.geteuid() or subprocess.run(["unshare", "--net", "true"]).returncode:
        return "starting SLURM in a network namespace needs root"
    return None


def _configuration(home):
    host = socket.gethostname().split(".")[0]
    settings = {
        "ClusterName": "riddlewalk",
        "SlurmctldHost": f"{host}(127.0.0.1)",
        "NodeName": f"{host} NodeAddr=127.0.0.1 CPUs=2 RealMemory=4000",
        "PartitionName": "only Nodes=ALL Default=YES",
        "SlurmUser": "root",
        "AuthInfo": f"socket={home}/munge.socket",
        "StateSaveLocation": home,
        "SlurmdSpoolDir": home,
        "SlurmctldPidFile": home / "slurmctld.pid",
        "SlurmdPidFile": home / "slurmd.pid",
        "SlurmdParameters": "config_overrides",
        "ProctrackType": "proctrack/linuxproc",
        "SelectType": "select/cons_tres",
        "SelectTypeParameters": "CR_CPU_Memory",
        "SchedulerParameters": "batch_sched_delay=0,sched_interval=1",
        "MinJobAge": 3600,
        "MailProg": shutil.which("true"),
    }
    return "".join(f"{key}={value}\n" for key, value in settings.items())


def _wait_for(ready, home):
    for _ in range(200):
        if ready():
            return
        time.sleep(0.1)
    raise TimeoutError("\n".join(log.read_text() for log in home.glob("*.log")))


@contextmanager
def cluster(home):
    """Yields the words that run a command on the cluster's login node."""
    conf, key, clients = home / "slurm.conf", home / "munge.key", home / "bin"
    conf.write_text(_configuration(home))
    key.touch(0o600)
    key.write_bytes(os.urandom(128))
    clients.mkdir()
    for name in CLIENTS:  # the executor clears SLURM_CONF inside a job, so each client sets it
        line = shlex.join(["exec", "env", f"SLURM_CONF={conf}", shutil.which(name)])
        (clients / name).write_text(f'#!/bin/sh\n{line} "$@"\n')
        (clients / name).chmod(0o755)

    with ExitStack() as running:

        def start(name, *command):
            log = running.enter_context((home / f"{name}.log").open("w"))
            process = running.enter_context(subprocess.Popen(command, stdout=log, stderr=log))
            running.callback(process.terminate)
            return process

        # Name look-ups fail unless there is some address besides 127.0.0.1.
        network = "ip link set lo up && ip addr add 127.0.0.2/8 dev lo && echo up && exec sleep 900"
        namespace = start("network", "unshare", "--net", "sh", "-c", network)
        _wait_for(lambda: (home / "network.log").read_text() == "up\n", home)
        inside = ["nsenter", "--net", "--target", str(namespace.pid)]
        inside += ["env", f"PATH={clients}:{os.environ['PATH']}", f"SLURM_CONF={conf}"]
        files = [f"--{kind}-file={home}/munge.{kind}" for kind in ("key", "pid", "seed")]
        start(
            "munged",
            *inside,
            "munged",
            "--foreground",
            "--force",
            f"--socket={home}/munge.socket",
            *files,
        )
        _wait_for((home / "munge.socket").exists, home)
        start("slurmctld", *inside, "slurmctld", "-D")
        start("slurmd", *inside, "slurmd", "-D")
        state = [*inside, "sinfo", "--noheader", "--format=%t"]
        _wait_for(lambda: subprocess.run(state, capture_output=True).stdout == b"idle\n", home)
        running.callback(subprocess.run, [*inside, "scancel", "--me"], timeout=30)
        yield inside
