version: 1
solutions:
  readable.py: {strict: true, author: reference}
