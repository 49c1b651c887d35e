(index("\n") + 1) as $stride
| split("") as $cells
| {u: (-$stride), d: $stride, l: -1, r: 1} as $headings
| def turned: .heading = ($headings[$cells[.place]] // .heading);
  def blocked: $cells[.place + .heading] | IN("-", "|", "X");
  def walk_on: recurse(select(blocked | not) | .place += .heading | turned);
  reduce (
    {place: ($cells | indices("U", "D", "L", "R")[])}
    | .heading = $headings[$cells[.place] | ascii_downcase]
    | limit(2 * ($cells | length); walk_on)
  ) as $step (
    $cells;
    if .[$step.place] | IN(" ", ".") then .[$step.place] = ($step | if blocked then "*" else "." end) else . end
  )
| add
