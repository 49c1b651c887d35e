version: 1
exercise: factor
cases:
  - {uuid: prime, description: a prime, property: findFactor, input: {n: 7}, expected: 7}
  - description: composites
    cases:
      - {description: twelve, property: findFactor, input: {n: 12}}
  - description: one is refused
    scenarios: [input-validation]
    property: findFactor
    input: {n: 1}
    expected: {error: too small}
