def annotate(garden):
    masks = [sum(1 << x for x, cell in enumerate(row) if cell == "*") % 2**64 for row in garden]
    rows = []
    for y, row in enumerate(garden):
        labels = ""
        for x, cell in enumerate(row):
            count = sum((mask << 1 >> x & 7).bit_count() for mask in masks[max(y - 1, 0) : y + 2])
            labels += "*" if cell == "*" else " 12345678"[count]
        rows.append(labels)
    return rows
