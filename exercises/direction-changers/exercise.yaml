version: 1
title: Direction Changers
input: text
output: text
rectangular: true
raises: ValueError
reference: readable.py
bounds:
  cells: {most: 2000, unit: cells inside the frame}
  columns: {most: 1100}
  rows: {most: 1100}
workloads:
  scattered:
    description: a square grid, 1% letters
    unit: cells
    sizes: [100, 2500, 40000, 1000000]
  shared-path:
    description: many starts on one path that winds through the grid
    unit: cells
    sizes: [100, 2500, 40000, 250000]
