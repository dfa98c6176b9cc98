from riddlewalk.drawing import Drawings
from riddlewalk.drawing.parts import chance_bars
from riddlewalk.drawing.sweep import Measure


def heads(page, result):
    table = result.tables["heads"]
    axes = page.heading("Pennies", "How many heads?").chart(2)
    chance_bars(axes, table, list(map(str, range(len(table)))))


def measures(result):
    return [Measure("all heads", result.tables["heads"].exact[-1])]


DRAWINGS = Drawings({"heads": heads}, measures)
