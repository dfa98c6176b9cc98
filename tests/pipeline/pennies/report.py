from riddlewalk.report.listing import listing
from riddlewalk.wording import percents


def listings(result):
    return [listing("Heads", {"Exact chance": percents(result.tables["heads"].exact, 2)})]
