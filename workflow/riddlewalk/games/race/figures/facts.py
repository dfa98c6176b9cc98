"""What the race's figures say about their settings."""

from riddlewalk.games.race.game import RaceGame
from riddlewalk.games.race.glossary import WORDS
from riddlewalk.games.race.rules import Race
from riddlewalk.runs import Result
from riddlewalk.wording import counted


def race_of(result: Result) -> Race:
    """Return the rules of a result's game."""
    assert isinstance(result.run.game, RaceGame)
    return result.run.game.rules


def setting(result: Result, with_games: bool = True) -> str:
    """Return the line of settings under a figure's title, in the words that a sweep uses."""
    rules, games = ", ".join(WORDS.shared([result])), result.run.trials
    return f"{rules}; {counted(games, 'simulated game')}" if with_games and games else rules
