"""Every key and its limits. The defaults are in config/config.yaml and nowhere else."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import Annotated, Any, Self

from pydantic import BaseModel, ConfigDict, ValidationError
from pydantic import PlainValidator as Parse

from riddlewalk.board.game import Die, Placement
from riddlewalk.config import values
from riddlewalk.config.values import one_of, several, whole
from riddlewalk.errors import RiddlewalkError
from riddlewalk.hot_potato.game import Pairs
from riddlewalk.runs import FORMATS
from riddlewalk.wording import as_typed

CHANCE_KEYS = ("seed", "trials")
GAME_KEYS = {
    "hot_potato": (*CHANCE_KEYS, "students", "heads", "passes", "seating"),
    "board": (*CHANCE_KEYS, "board_length", "coins", "die", "min_gaps", "top", "placements"),
    "coin_flips": ("row_length",),
}

game_name = one_of(*GAME_KEYS)
spaces = whole(1, values.MOST_SPACES)


class Settings(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    seed: Annotated[int, Parse(whole(0, 2**63 - 1))]
    trials: Annotated[int, Parse(whole(1, values.MOST_TRIALS))]
    shard_size: Annotated[int | None, Parse(values.shard_size)]
    games: Annotated[tuple[str, ...], Parse(several(game_name, 0, len(GAME_KEYS)))]
    students: Annotated[int, Parse(whole(1, values.MOST_STUDENTS))]
    heads: Annotated[Fraction, Parse(values.chance)]
    passes: Annotated[Pairs | None, Parse(values.passes)]
    seating: Annotated[str | Pairs, Parse(values.seating)]
    board_length: Annotated[int, Parse(spaces)]
    coins: Annotated[int, Parse(whole(1, 100))]
    die: Annotated[Die, Parse(values.die)]
    min_gaps: Annotated[tuple[int, ...], Parse(several(spaces, 1, 10))]
    top: Annotated[int, Parse(whole(1, 1000))]
    placements: Annotated[tuple[Placement, ...], Parse(values.placements)]
    row_length: Annotated[int, Parse(spaces)]
    formats: Annotated[tuple[str, ...], Parse(several(one_of(*FORMATS), 1, len(FORMATS)))]
    scenarios: Annotated[list[Any], Parse(values.items)]

    @classmethod
    def parse(cls, raw: Mapping[str, Any]) -> Self:
        try:
            return cls.model_validate(raw)
        except ValidationError as error:
            raise RiddlewalkError("\n".join(map(_explain, error.errors()[:8]))) from None


def _explain(error: Mapping[str, Any]) -> str:
    key = error["loc"][0]
    if error["type"] == "missing":
        return f"{key}: missing. config/config.yaml holds the defaults, so it needs every key."
    if error["type"] == "extra_forbidden":
        return unknown_key(key, Settings.model_fields)
    return not_allowed(key, error["input"], str(error["ctx"]["error"]))


def unknown_key(key: str, known: Iterable[str]) -> str:
    hint = values.suggestion(key, known).strip() or f"The keys are {', '.join(known)}."
    return f"{key}: unknown key. {hint}"


def not_allowed(key: str, value: Any, allowed: str) -> str:
    return f"{key}: {as_typed(value)} is not allowed. {allowed}."
