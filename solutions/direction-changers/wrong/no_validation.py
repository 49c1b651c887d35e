def trace(grid):
    stride = grid.find("\n") + 1
    headings = {"u": -stride, "d": stride, "l": -1, "r": 1}
    picture = list(grid)
    for place in [place for place, cell in enumerate(grid) if cell in "UDLR"]:
        heading = 0
        for _ in range(2 * len(grid)):
            heading = headings.get(grid[place].lower(), heading)
            if grid[place + heading : place + heading + 1] in "-|X":
                if grid[place] == " ":
                    picture[place] = "*"
                break
            place += heading
            if picture[place] == " ":
                picture[place] = "."
    return "".join(picture)
