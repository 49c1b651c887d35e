import random


def walk(w, h, s):
    def extend(path):
        if len(path) >= s:
            return path.count(path[-1]) == 1 and path
        moves = random.sample([1, -1, 1j, -1j], 4)
        if path.count(path[-1]) > 1:
            moves = [path[-1] - path[-2]]
        for move in moves:
            z = path[-1] + move
            i = path.index(z) if z in path else 0
            crosses = 0 < i < len(path) - 2 and path[i + 1] - path[i - 1] in (2j * move, -2j * move)
            if 0 <= z.real < w and 0 <= z.imag < h and (z not in path or crosses):
                if found := extend(path + [z]):
                    return found

    while s:
        if path := extend([complex(random.randrange(w), random.randrange(h))]):
            return path
    return []


def draw(w, h, s):
    path, pixels = walk(w, h, s), {}
    once = len(set(path)) == s - 1
    for i in sorted(range(s), key=lambda i: once and path[i].imag == path[i - 1].imag):  # The fault.
        z = path[i]
        arms = [other - z for other in path[max(i - 1, 0) : i + 2]]
        core = [5 * z + k * arm for arm in arms for k in (0, 1, 2)]
        pixels |= {p + a + b: 1 for p in core for a in (-1, 0, 1) for b in (-1j, 0, 1j) if abs(p + a + b - 5 * z) < 2.9}
        pixels |= dict.fromkeys(core, 2)
    grey = bytes(pixels.get(complex(x - 2, y - 2), 0) for y in range(5 * h) for x in range(5 * w))
    return b"P5 %d %d 2\n" % (5 * w, 5 * h) + grey
