version: 1
title: Flower Field
input: lines
output: lines
rectangular: true
raises: ValueError
reference: readable.py
bounds:
  cells: {most: 2000}
  columns: {most: 1100}
  rows: {most: 1100}
variants:
  dots: {" ": "."}
spellings:
  - {" ": "·"}
workloads:
  square:
    description: a square garden, 20% flowers
    unit: cells
    sizes: [25, 400, 10000, 90000, 1000000]
