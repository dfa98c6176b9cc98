from riddlewalk.report.listing import listing
from riddlewalk.wording import percents

QUESTION = "How many pennies come up heads?"


def listings(result):
    return [listing("Heads", {"Exact chance": percents(result.tables["heads"].exact, 2)})]


def settings(result):
    return {}
