version: 1
title: Random Walk
input: words
output: image
reference: readable.py
limits:
  seconds: 10
  output_mb: 16
generated:
  cases: 60
  samples: 1000
  thorough_samples: 15000
workloads:
  sparse:
    description: 8 steps on a square grid, so mostly rendering
    unit: cells
    sizes: [16, 400, 10000, 90000]
  full:
    description: as many steps as a square grid has cells, so mostly search
    unit: cells
    sizes: [9, 16, 36, 64, 100]
    random_time: true
