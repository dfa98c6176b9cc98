import pandas as pd

from riddlewalk.chance import statistics


def tables(game, solved, counts):
    table = pd.DataFrame({"exact": solved[0]})
    summary = {"answer": f"All heads: {solved[0][-1]}."}
    if counts:
        heads = counts["heads"]
        table = table.assign(**statistics.estimate(heads, heads.sum()))
        summary |= statistics.verdict(statistics.multinomial_checks(heads, table.exact.to_numpy()))
    return {"heads": table, "summary": pd.DataFrame([summary])}
