def annotate(garden):
    width = len(garden[0])
    rows = []
    for y, row in enumerate(garden):
        labels = ""
        for x in range(width):
            count = sum(near[max(x - 1, 0) : x + 2].count("*") for near in garden[max(y - 1, 0) : y + 2])
            labels += "*" if row[x] == "*" else " 12345678"[count]
        rows.append(labels)
    return rows
