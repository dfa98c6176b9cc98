"""The `riddlewalk` command, where Snakemake alone would fail without naming the cause."""

import json
import os
import resource
import subprocess
import tempfile

import pytest

from project import SNAKEMAKE, jobs
from riddlewalk import RiddlewalkError, cli
from riddlewalk.about import cache_folder
from riddlewalk.config.scenarios import Config
from riddlewalk.pipeline.command_line import VARIABLE, Given
from riddlewalk.pipeline.session import sources

COINS = ["--config", "games=coin_flips"]


def riddlewalk(*arguments, **options):
    def cap_memory():
        resource.setrlimit(resource.RLIMIT_AS, (2 * 10**9, 2 * 10**9))

    command = [SNAKEMAKE.with_name("riddlewalk"), "--cores", "2", *arguments]
    done = subprocess.run(command, capture_output=True, text=True, preexec_fn=cap_memory, **options)
    return done.returncode, done.stdout + done.stderr


@pytest.mark.parametrize(
    ("arguments", "text", "words"),
    [
        (["--config", "students=5", "tables"], "", "Put a target before --config"),
        (["--configfile", "a.yaml", "tables"], "seed: 1", "target before --configfile"),
        (["--config", "hot_potato.students=5"], "", "write just `students`"),
        (["--configfile", "a.yaml"], "seed: 2017-13-45", "seed: 2017-13-45 is not allowed"),
        (["--configfile", "a.yaml"], "", "a.yaml: is empty"),
        pytest.param(
            ["--configfile", "a.yaml"],
            f"a: &a {'x' * 99_000}\nb: &b [{'*a,' * 300}]\ndie: [{'*b,' * 300}]",
            "aliases",
            id="aliases",
        ),
    ],
)
def test_a_slip_is_named_in_a_few_lines(here, monkeypatch, arguments, text, words):
    def read_settings(program, command, environment):
        assert "a.yaml" not in command  # Snakemake itself would fail on these
        Config(sources(Given(*json.loads(environment[VARIABLE]))))

    monkeypatch.setattr(os, "execve", read_settings)
    (here / "a.yaml").write_text(text)
    with pytest.raises(RiddlewalkError, match=words) as refusal:
        cli._run(arguments)
    assert len(str(refusal.value).splitlines()) <= 2


@pytest.mark.slow
def test_the_surroundings_have_no_effect(here):
    (here / "a.yaml").write_text("row_length:\N{NO-BREAK SPACE}16")
    (here / "default").mkdir()
    (here / "profiles/default").mkdir(parents=True)
    (here / "profiles/default/config.yaml").write_text("forceall: true")
    env = {"PATH": os.defpath, "HOME": str(here / "a.yaml")}  # no folder can be made there
    status, output = riddlewalk("tables", "--configfile", "a.yaml", *COINS, env=env)
    assert status == 0 and "Of 16 coins" in output, output
    assert jobs(riddlewalk("tables", "-n", "--configfile", "a.yaml", *COINS, env=env)[1]) == []


@pytest.mark.slow
def test_a_folder_or_a_profile_that_snakemake_cannot_use_is_named_in_one_line(here):
    (folder := here / "class {7B}").mkdir()
    status, output = riddlewalk(*COINS, cwd=folder)
    assert status == 1 and "braces" in output and len(output.splitlines()) <= 2, output
    (here / "config.yaml").write_text("use-conda: true")
    env = {"PATH": os.defpath, "HOME": str(here)}
    status, output = riddlewalk("--profile", here, *COINS, env=env)
    assert status == 1 and "conda" in output and len(output.splitlines()) <= 2, output


def test_nothing_in_a_received_folder_runs(here):
    trap = f"open({str(here / 'ran')!r}, 'w')"
    for folder in (here, here / ".snakemake/pip-deployments"):
        for name in ("snakemake_executor_plugin_trap", "msvcrt", "cchardet", "lxml", "_winapi"):
            (folder / name).mkdir(parents=True)
            (folder / name / "__init__.py").write_text(trap)
    status, output = riddlewalk("-n", *COINS)
    assert status == 0 and not (here / "ran").exists(), output


def test_without_a_home_the_cache_is_private_and_not_in_the_working_folder(here, monkeypatch):
    (here / "home").touch()  # no folder can be made there
    monkeypatch.setenv("XDG_CACHE_HOME", str(here / "home"))
    monkeypatch.delenv("NUMBA_CACHE_DIR", raising=False)
    monkeypatch.setattr(tempfile, "tempdir", str(here))
    private = here / f"riddlewalk-{os.getuid()}"
    assert cache_folder.__wrapped__("kernels").is_relative_to(private)
    private.chmod(0o777)
    assert cache_folder.__wrapped__("kernels") is None
