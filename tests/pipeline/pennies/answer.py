def headline(game, tables):
    return {"all heads": str(tables["heads"].exact[-1])}
