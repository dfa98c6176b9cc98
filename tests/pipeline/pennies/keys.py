from typing import Annotated

from pydantic import PlainValidator
from riddlewalk.games.pennies.game import Pennies

from riddlewalk.config.keys import ChanceKeys
from riddlewalk.config.values import whole


class PenniesKeys(ChanceKeys):
    pennies: Annotated[int, PlainValidator(whole(1, 64))] = 2

    def game(self, origins):
        return Pennies(self.pennies)


KEYS = PenniesKeys
