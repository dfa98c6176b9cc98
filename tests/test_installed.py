"""The package, installed in a new environment and run far from any checkout."""

import os
import shutil
import subprocess
import sys

import pytest

import riddlewalk
from project import ROOT, copy_checkout

pytestmark = pytest.mark.slow


def call(*command, **options):
    done = subprocess.run(
        command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, **options
    )
    assert done.returncode == 0, done.stdout
    return done.stdout


def install(source, venv):
    call(sys.executable, "-m", "venv", "--without-pip", venv)
    pip = [sys.executable, "-m", "pip", "--python", venv / "bin/python", "install", source]
    call(*pip, "--constraint", ROOT / "constraints.txt")
    return venv / "bin/riddlewalk"


def read_only(folder):
    """Words that run a command unable to write there. Permissions alone would not stop root."""
    if os.geteuid():
        call("chmod", "-R", "a-w", folder)
        return []
    script = 'mount --bind "$0" "$0" && mount -o remount,bind,ro "$0" && exec "$@"'
    prefix = ["unshare", "--mount", "sh", "-c", script, folder]
    if not shutil.which("unshare") or subprocess.run([*prefix, "true"]).returncode:
        pytest.skip("cannot make a folder read-only for root here")
    return prefix


@pytest.fixture
def work(tmp_path):
    (folder := tmp_path / "my puzzles").mkdir()
    return folder


def test_from_a_wheel_with_the_install_and_home_read_only(tmp_path, work):
    call(sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path, cwd=ROOT)
    locked = tmp_path / "read only"
    command = install(*tmp_path.glob("*.whl"), locked / "venv")
    env = {"PATH": os.defpath, "HOME": str(locked), "XDG_CACHE_HOME": str(locked / "cache")}
    env["TMPDIR"] = str(tmp_path)
    output = call(*read_only(locked), command, "--cores", "2", cwd=work, env=env)
    assert output.count("The simulation") == 2
    assert "343/432" in (work / "results/report.html").read_text()
    assert list(tmp_path.glob("riddlewalk-*/**/*.nbc")) and not list(work.rglob("*.nbc"))


def test_from_git_with_a_written_config_and_snakemakes_arguments(tmp_path, work):
    repository = copy_checkout(tmp_path / "repository")
    git = ["git", "-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    for arguments in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "all"]):
        call(*git, *arguments, cwd=repository)
    command = install(f"git+{repository.as_uri()}", tmp_path / "venv")
    shutil.rmtree(repository)

    assert call(command, "--version") == f"riddlewalk {riddlewalk.__version__}\n"
    assert "--write-config" in call(command, "--help")
    call(command, "--write-config", cwd=work)
    config = work / "config/config.yaml"
    assert config.read_text() == (ROOT / "config/config.yaml").read_text()
    config.write_text(config.read_text().replace("students: 30", "students: 011"))
    again = subprocess.run([command, "--write-config"], cwd=work, capture_output=True, text=True)
    assert again.returncode == 1 and "already exists" in again.stderr

    shutil.copy(ROOT / "config/puzzles/craps.py", work)
    settings = ["trials=500", "games=[hot_potato, puzzle]", "puzzle=craps.py"]
    arguments = ["tables", "--directory", work, "--config", *settings]
    assert "1,000 games" in call(command, "-n", *arguments, cwd=tmp_path)
    output = call(command, "--cores", "2", *arguments, cwd=tmp_path)
    assert "All 11 seats" in output and "244/495" in output

    shutil.copy(ROOT / "config/puzzles/broken_stick.py", work)
    call(command, "--cores", "2", "--config", "puzzle=broken_stick.py", "trials=500", cwd=work)
    assert (work / "results/puzzle/default/figures/puzzle.png").exists()
