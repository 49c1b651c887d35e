def trace(grid):
    stride = grid.index("\n") + 1
    headings = {"u": -stride, "d": stride, "l": -1, "r": 1}
    picture = list(grid)
    taken = set()

    def walk(place, heading):
        heading = headings.get(grid[place].lower(), heading)
        blocked = grid[place + heading] in "-|X"
        if picture[place] in " .":
            picture[place] = "*" if blocked else "."
        if not blocked and (place, heading) not in taken:
            taken.add((place, heading))
            walk(place + heading, heading)

    for place, cell in enumerate(grid):
        if cell in "UDLR":
            walk(place, 0)
    return "".join(picture)
