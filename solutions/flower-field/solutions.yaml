version: 1
solutions:
  numpy_shifted_sums.py: {strict: true}
  program.py: {strict: true}
  readable.jq: {strict: true}
  readable.py: {strict: true}
