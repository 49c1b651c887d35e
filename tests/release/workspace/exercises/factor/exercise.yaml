version: 1
title: A Factor
input: words
raises: ValueError
reference: readable.py
functions: {findFactor: factor}
limits: {seconds: 5, memory_mb: 256, output_mb: 1}
generated: {cases: 12}
workloads:
  even: {sizes: [10, 100], description: an even number, unit: value}
