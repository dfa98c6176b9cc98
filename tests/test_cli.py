"""The `riddlewalk` command, where Snakemake alone would fail without naming the cause."""

import os
import resource
import subprocess

import pytest

from project import SNAKEMAKE, jobs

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
def test_a_slip_is_named_in_a_few_lines(here, arguments, text, words):
    (here / "a.yaml").write_text(text)
    status, output = riddlewalk(*arguments)
    assert status == 1 and words in output and len(output.splitlines()) <= 3, output


def test_the_surroundings_have_no_effect(here):
    (here / "a.yaml").write_text("row_length:\N{NO-BREAK SPACE}16")
    (here / "default").mkdir()
    (here / "profiles/default").mkdir(parents=True)
    (here / "profiles/default/config.yaml").write_text("forceall: true")
    env = {"PATH": os.defpath, "HOME": str(here / "a.yaml")}  # no folder can be made there
    status, output = riddlewalk("tables", "--configfile", "a.yaml", *COINS, env=env)
    assert status == 0 and "Of 16 coins" in output, output
    assert jobs(riddlewalk("tables", "-n", "--configfile", "a.yaml", *COINS, env=env)[1]) == []
