from riddlewalk.game import Meaning

TABLES = {
    "heads": Meaning("Each number of heads, from 0.", {}),
    "summary": Meaning("The answer.", {}),
}
