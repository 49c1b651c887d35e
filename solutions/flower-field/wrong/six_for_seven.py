def annotate(garden):
    rows = []
    for y, row in enumerate(garden):
        labels = ""
        for x, cell in enumerate(row):
            count = sum(near[max(x - 1, 0) : x + 2].count("*") for near in garden[max(y - 1, 0) : y + 2])
            labels += "*" if cell == "*" else " 12345668"[count]
        rows.append(labels)
    return rows
