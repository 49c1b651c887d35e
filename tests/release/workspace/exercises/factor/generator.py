def generate(rng):
    while True:
        yield {"n": rng.randint(2, 99)}


def shrink(given):
    return ({"n": n} for n in range(2, given["n"]))


def validate(given):
    if given["n"] < 2:
        raise ValueError("n is at least 2")


def workload(name, size, rng):
    return {"n": 2 * size}
