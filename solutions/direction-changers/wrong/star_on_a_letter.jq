(index("\n") + 1) as $stride
| split("") as $cells
| def turned: .heading = ({u: (-$stride), d: $stride, l: -1, r: 1}[$cells[.place] | ascii_downcase] // .heading);
  def blocked: $cells[.place + .heading] | IN("-", "|", "X");
  def walk_on: recurse(select(blocked | not) | .place += .heading | turned);
  reduce (
    {place: ($cells | indices("U", "D", "L", "R")[])} | turned | limit(2 * ($cells | length); walk_on)
  ) as $step (
    $cells;
    .[$step.place] |= if $step | blocked then "*" elif . == " " then "." else . end
  )
| add
