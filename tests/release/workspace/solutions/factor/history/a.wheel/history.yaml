version: 1
submissions:
  - sha256: "1eb63d7071bd14154d8dfb2fc803afca66e9220839ab0276f0ac291e514b137a"
    bytes: 8
    date: "2026-12-25T12:55:04.049+00:00"
    language_version: "jq wheel 1.13.0"
