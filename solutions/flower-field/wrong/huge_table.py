SIDE = 50_000


def annotate(garden):
    counts = bytearray(SIDE * SIDE)
    for y, row in enumerate(garden):
        for x, cell in enumerate(row):
            for near in range(9 * (cell == "*")):
                counts[(y + near // 3) * SIDE + x + near % 3] += 1
    return [
        "".join(cell.strip() or " 12345678"[counts[y * SIDE + x]] for x, cell in enumerate(row, 1))
        for y, row in enumerate(garden, 1)
    ]
