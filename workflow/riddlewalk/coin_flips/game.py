"""The rules of the coin-flip puzzle."""

from dataclasses import dataclass
from typing import Any, ClassVar, Self


@dataclass(frozen=True)
class CoinFlips:
    name: ClassVar[str] = "coin_flips"
    steps: ClassVar[float] = 0
    seconds: ClassVar[float] = 0

    row_length: int

    def settings(self) -> dict[str, Any]:
        return {"row_length": self.row_length}

    @classmethod
    def from_settings(cls, settings: dict[str, Any]) -> Self:
        return cls(settings["row_length"])
