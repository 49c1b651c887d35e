def annotate(garden):
    rows = []
    for y, row in enumerate(garden):
        labels = ""
        for x, cell in enumerate(row):
            count = sum(
                garden[y + dy][x + dx] == "*"
                for dx in (-1, 0, 1)
                for dy in (-1, 0, 1)
                if x + dx < len(row) and y + dy < len(garden)
            )
            labels += "*" if cell == "*" else " 12345678"[count]
        rows.append(labels)
    return rows
