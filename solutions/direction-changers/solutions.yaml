version: 1
solutions:
  numpy_pointer_doubling.py: {strict: true}
  program.py: {strict: true}
  readable.jq: {strict: true}
  readable.py: {strict: true}
