from itertools import product


def laws(given):
    return {"fair": {"".join(each): 1 for each in product("ht", repeat=given["n"])}}


def features(given, outcome):
    return {"heads": outcome.count("h")}


def allows(law, given, outcome):
    return True
