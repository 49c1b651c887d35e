# Flower Field. Run as: jq -s -R -c -f readable.jq

# The lines of a text. An empty text has none, and a lone newline has one.
def lines: split("\n") | if last == "" then .[:-1] else . end;

def validated:
  if map(length) | unique | length > 1 then error("the rows differ in length")
  elif any(test("[^* ]")) then error("a cell is neither a flower nor empty")
  else .
  end;

# An array's elements at this index and on either side of it.
def around($index): .[([$index - 1, 0] | max):$index + 2][];

def flowers_around($x; $y): [around($y) | around($x) | select(. == "*")] | length;

# What the cell at ($x, $y) of a matrix shows.
def shown($x; $y):
  if .[$y][$x] == "*" then "*"
  else flowers_around($x; $y) | if . > 0 then tostring else " " end
  end;

lines
| validated
| map(split(""))
| [keys[] as $y | [(.[$y] | keys[]) as $x | shown($x; $y)] | join("")]
