version: 1
input: words
output: text
variants:
  capitals: {h: H, t: T}
