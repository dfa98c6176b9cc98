from riddlewalk.report.tables import report_table
from riddlewalk.wording import percents


def report_tables(result):
    return [report_table("Heads", {"Exact chance": percents(result.tables["heads"].exact, 2)})]
