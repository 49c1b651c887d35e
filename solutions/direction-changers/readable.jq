# Direction Changers. Run as: jq -s -R -c -f readable.jq
#
# A path is a chain of legs, each a straight run from a letter to the next letter or wall. A leg depends
# only on the letter that it leaves, so drawing each leg once takes care of loops and of shared paths.
# Below, $cells holds the text's characters, a place is an index into it, and $stride is a line's length.

def validated:
  split("\n") as $rows
  | if $rows | map(length) | unique | length > 1 then error("the rows differ in length")
    elif test("\\A\\+-*\\+\n(\\|.*\\|\n)*\\+-*\\+\\z") | not then error("the frame is broken")
    elif any($rows[1:-1][][1:-1]; test("[^ UDLRudlrX]")) then error("unknown character inside the frame")
    else .
    end;

# The leg that leaves a letter: the spaces that it enters, and the letter that it meets (null at a wall).
def leg($cells; $stride):
  {u: (-$stride), d: $stride, l: -1, r: 1}[$cells[.] | ascii_downcase] as $step
  | (. + $step) as $first
  | ($first | until($cells[.] != " "; . + $step)) as $stop
  | {
      spaces: [range($first; $stop; $step)],
      meets: (if $cells[$stop] | IN("-", "|", "X") then null else $stop end)
    };

# The leg of every letter, at its place, with whether the letter is a start.
def legs($cells; $stride):
  [ $cells
    | keys[]
    | if $cells[.] | IN(" ", "\n", "+", "-", "|", "X") then null
      else leg($cells; $stride) + {start: ($cells[.] | IN("U", "D", "L", "R"))}
      end
  ];

# The legs that some path takes. The state is a flag for each place, so that jq can update it in place.
def taken:
  . as $legs
  | def follow($place):
      if $place == null or .[$place] then . else .[$place] = true | follow($legs[$place].meets) end;
    reduce (keys[] | select($legs[.].start)) as $start ([]; follow($start))
  | [$legs[indices(true)[]]];

def drawn($mark; places): reduce places as $place (.; .[$place] = $mark);

rtrimstr("\n")
| validated
| (index("\n") + 1) as $stride
| split("") as $cells
| (legs($cells; $stride) | taken) as $taken
| $cells
| drawn("."; $taken[].spaces[])
| drawn("*"; $taken[] | select(.meets == null) | .spaces[-1] // empty)
| add
