version: 1
solutions:
  readable.py: {strict: true}
  numpy_pruned.py: {strict: true}
