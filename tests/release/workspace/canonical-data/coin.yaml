version: 1
cases:
  - {description: two, property: toss, input: {n: 2}, samples: 100}
