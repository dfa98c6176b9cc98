"""What the race's figures say about their settings."""

from riddlewalk.games.race.game import RaceGame
from riddlewalk.games.race.glossary import WORDS
from riddlewalk.games.race.rules import Race
from riddlewalk.runs import Result
from riddlewalk.wording import counted, listed, shortened


def _game(result: Result) -> RaceGame:
    assert isinstance(result.run.game, RaceGame)
    return result.run.game


def race_of(result: Result) -> Race:
    return _game(result).race


def setting(result: Result, is_alone: bool = False) -> str:
    """`is_alone` is for a figure about a lone token, which no simulation goes into."""
    race, track = race_of(result), race_of(result).track
    facts = [] if is_alone else [counted(race.players, "player")]
    facts += [counted(track.length, "space"), shortened(_game(result).die, 60)]
    if track.jumps:
        facts.append(counted(len(track.jumps), "jump"))
    if race.start:
        facts.append(f"starting on {race.start}")
    if race.roll_again:
        facts.append(f"another roll after {listed(race.roll_again, 6, 'or')}")
    if race.miss_turns:
        facts.append(f"turns missed on {counted(len(race.miss_turns), 'space')}")
    if track.overshoot != "leave":
        facts.append(WORDS.phrase("overshoot", track.overshoot))
    if is_alone or not result.run.trials:
        return ", ".join(facts)
    return f"{', '.join(facts)}; {counted(result.run.trials, 'simulated game')}"
