version: 1
solutions:
  never_crosses.py:
    status: biased
    reason: Never crosses itself.
    says: "crossings in 0 of"
  crosses_when_forced.py:
    status: biased
    reason: Crosses only when no other move can be completed.
  never_crosses_when_large.py:
    status: biased
    reason: Fair on small grids, but never crosses on more than 50 cells.
  prefers_straight_on.py:
    status: biased
    reason: Gives straight on a weight of 1.5.
  prefers_left.py:
    status: biased
    reason: Gives a left turn a weight of 1.5.
  prefers_east.py:
    status: biased
    reason: A program that gives east a weight of 1.5.
  rotated_order.py:
    status: biased
    reason: Rotates a fixed order of directions instead of shuffling it.
  start_off_by_one.py:
    status: biased
    reason: Never starts in the last column.
  fixed_seed.py:
    status: biased
    reason: Seeds the generator with a constant at import.
  few_seeds.py:
    status: biased
    reason: A program that seeds the generator with one random byte.
  horizontal_on_top.py:
    status: biased
    reason: Lays the horizontal pipe on top in every walk with one crossing, which is legal from one end.
  one_step_short.py:
    status: wrong
    reason: Counts the steps from 1 where it should from 0, and stops one early.
    says: "wrong step count"
  stub_for_no_steps.py:
    status: wrong
    reason: Draws a stub for 0 steps.
    says: "wrong step count"
  open_end.py:
    status: wrong
    reason: Leaves out the last step's tile, so the pipe before it is open.
    says: "open pipe end"
  transposed.py:
    status: wrong
    reason: Swaps width and height.
    says: "pixels; expected"
  faint_colours.py:
    status: wrong
    reason: Uses the greys 0, 1 and 2 of 255.
    says: "not distinct"
  round_corners.py:
    status: wrong
    reason: Leaves out the walls' diagonal pixels, which rounds the ends and corners.
    says: "unknown tile"
  jpeg.py:
    status: wrong
    reason: A program that saves the picture as JPEG.
    says: "JPEG"
  cap_of_18_steps.py:
    status: wrong
    reason: Never takes more than 18 steps.
    says: "wrong step count"
  landing_unchecked.py:
    status: wrong
    reason: After a crossing it enters the next cell whatever is there.
