def annotate(garden, flowers=set()):
    flowers |= {(x, y) for y, row in enumerate(garden) for x, cell in enumerate(row) if cell == "*"}
    rows = []
    for y, row in enumerate(garden):
        labels = ""
        for x, cell in enumerate(row):
            count = sum((x + dx, y + dy) in flowers for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy)
            labels += "*" if cell == "*" else " 12345678"[count]
        rows.append(labels)
    return rows
