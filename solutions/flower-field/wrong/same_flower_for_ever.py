from collections import Counter


def annotate(garden):
    counts = Counter()
    for y, row in enumerate(garden):
        x = row.find("*")
        while x >= 0:
            counts.update((x + dx, y + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1))
            x = row.find("*", x)
    return [
        "".join(cell.strip() or str(counts[x, y] or " ") for x, cell in enumerate(row))
        for y, row in enumerate(garden)
    ]
