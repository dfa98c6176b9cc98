"""Each way in which a function `play` could give a wrong answer in silence stops the run."""

import sys
import threading
from pathlib import Path

import pytest

import riddlewalk
from riddlewalk import RiddlewalkError
from riddlewalk.games.puzzle.function import player

TOP = "import random, secrets, time, itertools, functools, numba, numpy as np\n"


def simulate(text, **keys):
    Path("p.py").write_text(TOP + text)
    return riddlewalk.simulate("p.py", **{"trials": 3000} | keys)


def body(lines, top=""):
    return f"{top}\ndef play():\n" + "".join(f"    {line}\n" for line in lines.split("; "))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (body("random.seed(1); return random.random()"), "seeds a generator.*\n.*line 4"),
        (body("np.random.seed(); return random.random()"), "seeds a generator"),
        (body("import random as r; r.seed(1); return r.random()"), "seeds a generator"),
        (body("return np.random.default_rng(1).random() + random.random()"), "makes a new one"),
        (body("return f()", "def f(): return random.Random().random()"), "new one.*\n.*line 2"),
        (body("if g.random() < 1e-9: g.seed(1); return 1", "g = random.Random()"), "seeds"),
        (body("return 4"), "draws no random number"),
        (body("return secrets.randbelow(6)"), "draws no random number"),
        (body("return g.random()", "g = random.SystemRandom()"), "cannot be seeded"),
        (body("return time.time() + random.random()"), "played twice"),
        (body("random.shuffle(deck); return deck[0]", "deck = [1, 2, 3]"), "between games"),
        (body("return next(n) % 2 + random.random()", "n = itertools.count()"), "between games"),
        (body("return next(n) > 2900 or random.random()", "n = itertools.count()"), "between"),
        (body("return x + random.random()", "x = np.random.default_rng().random()"), "twice"),
        (body("random.random()"), "returned None in game 1 .* `return`"),
        (body("return random.random(), 1"), r"returned \(0\."),
        (body("return [random.random()]"), r"returned \[0\."),
        (body("return random.random() * np.inf"), "returned inf"),
        (body("return random.random() < 0.9999 or np.nan"), r"returned nan in game \d"),
        (body("return random.choice(['a', 'b\\nc'])"), "returned 'b"),
        (body("return random.random() if random.random() < 0.9999 else 'none'"), "'none'"),
        (body("return random.getrandbits(60)"), "100,000 different outcomes"),
        (body("return random.choice('ab')", "formula = 1"), "returns text"),
        (body("return random.random()", "def formula(): return 'half'"), "formula returned"),
        (body("return random.random()", "def formula(n): return 1"), "formula raised.*'n'"),
        (body("raise SystemExit(random.random())"), "SystemExit"),
        ("def play(n): return 1", "`n` has no default"),
        ("def play(n=[1]): return 1", "`n` has the type list"),
        ("def play(seed=2): return 1", "own keys"),
        ("def simulate(): return 1", "no function called `play`"),
    ],
)
def test_a_mistake_stops_the_run(here, text, words):
    with pytest.raises(RiddlewalkError, match=words):
        simulate(text, trials=200_000)


@pytest.mark.parametrize("top", ["", "@numba.njit"])
def test_a_late_exception_gives_the_users_line_and_the_game(here, top):
    text = body("n = int(9999 * random.random()); return 1 // n", top)
    with pytest.raises(RiddlewalkError, match=r"p\.py, line 5: return 1 // n") as refusal:
        simulate(text, trials=1e6, seed=2)
    game = int(str(refusal.value).split()[3].replace(",", ""))
    assert simulate(text, trials=game - 1, seed=2)["summary"].trials[0] == game - 1
    with pytest.raises(RiddlewalkError, match="ZeroDivisionError"):
        simulate(text, trials=game, seed=2)


def test_what_numba_cannot_compile_is_told_in_a_few_lines(here):
    with pytest.raises(RiddlewalkError, match=r"(?s)'secrets'.*line 4: return secrets|randbelow"):
        simulate(body("return secrets.randbelow(6)", "@numba.njit"))


def test_a_game_that_does_not_end_is_stopped(here, monkeypatch):
    monkeypatch.setattr(player, "MOST_SECONDS", 0.2)
    threads = threading.active_count()
    with pytest.raises(RiddlewalkError, match=r"seconds in game 1 .*\n.*line 4: while"):
        simulate(body("while random.random() < 2: pass"))
    assert threading.active_count() <= threads
    # A compiled game cannot be interrupted, so this one ends by itself soon after the limit.
    loop = "while random.random() > 1e-30 and (n := n + 1) < 2e8: pass"
    with pytest.raises(RiddlewalkError, match=r"seconds in game \d"):
        simulate(body(f"n = 0 if random.random() < 0.01 else 2e8; {loop}; return n", "@numba.njit"))


@pytest.mark.skipif(not sys.flags.hash_randomization, reason="sets have the order of the jobs")
def test_the_order_of_a_set_of_strings_may_not_matter_in_a_notebook():
    def play(is_sorted=False):
        names = set("abcdefghijklmnop")
        return __import__("random").choice(sorted(names) if is_sorted else list(names))

    assert len(riddlewalk.simulate(play, trials=500, is_sorted=True)["win_probability"]) == 16
    with pytest.raises(RiddlewalkError, match="order of a set"):
        riddlewalk.simulate(play, trials=500)


def test_a_cache_printing_and_a_seed_at_the_top_are_fine(here, capsys):
    top = "random.seed(1)\n@functools.cache\ndef square(n): return n * n"
    tables = simulate(body("print(1); return square(random.randrange(3))", top))
    assert list(tables["win_probability"].outcome) == [0, 1, 4] and not capsys.readouterr().out


def test_there_is_no_exact_answer(here):
    with pytest.raises(RiddlewalkError, match="class `Puzzle`"):
        simulate(body("return random.random()"), trials=0)
    with pytest.raises(RiddlewalkError, match="class `Puzzle`"):
        riddlewalk.exact("p.py")
