from riddlewalk.drawing import Drawings
from riddlewalk.drawing.parts import dot_rows
from riddlewalk.drawing.sweep import Measure


def heads(page, result):
    table = result.tables["heads"]
    dot_rows(page.heading("Pennies", "How many heads?"), table, list(map(str, range(len(table)))))


def measures(result):
    return [Measure("all heads", result.tables["heads"].exact[-1])]


DRAWINGS = Drawings({"heads": heads}, measures)
