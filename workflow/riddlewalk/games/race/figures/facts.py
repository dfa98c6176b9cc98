"""What the race's figures say about their settings."""

from riddlewalk.games.race.game import RaceGame
from riddlewalk.games.race.glossary import WORDS
from riddlewalk.games.race.rules import Race
from riddlewalk.games.track.glossary import jumps_counted
from riddlewalk.runs import Result
from riddlewalk.wording import counted, listed, shortened


def _game(result: Result) -> RaceGame:
    assert isinstance(result.run.game, RaceGame)
    return result.run.game


def race_of(result: Result) -> Race:
    """Return the rules of a result's game."""
    return _game(result).race


def missed_turns(race: Race) -> dict[int, int]:
    """Return the turns missed on each space. No token rests where a jump starts, so none are."""
    starts = dict(race.track.jumps)
    return {space: turns for space, turns in race.miss_turns if space not in starts}


def setting(result: Result, with_players: bool = True, with_games: bool = True) -> str:
    """Return the line of settings under a figure's title."""
    race, track = race_of(result), race_of(result).track
    facts = [counted(race.players, "player")] if with_players else []
    facts += [counted(track.length, "space"), shortened(_game(result).die, 60)]
    if track.jumps:
        facts.append(jumps_counted(track.jumps))
    if race.start:
        facts.append(f"starting on {race.start}")
    if race.roll_again:
        facts.append(f"another roll after {listed(race.roll_again, 6, 'or')}")
    if missed := missed_turns(race):
        facts.append(f"turns missed on {counted(len(missed), 'space')}")
    if track.overshoot != "leave":
        facts.append(WORDS.phrase("overshoot", track.overshoot))
    if not (with_games and result.run.trials):
        return ", ".join(facts)
    return f"{', '.join(facts)}; {counted(result.run.trials, 'simulated game')}"
