version: 1
solutions:
  seven.py: {status: wrong, says: not a factor, reason: Always 7.}
