version: 1
submissions:
  - sha256: "4b26e81c2fff59f9a0ecf1ff87e6b9e4c4e4073aba86402c70ea4033f8acfaee"
    bytes: 15
    date: "2026-12-25T12:55:02.847+00:00"
    author: "first"
    language_version: "Python 3.11.7"
  - sha256: "f34cfc293767073b261e5381cd0db5f981b733497f55237372b89b52c63095e0"
    bytes: 11
    date: "2026-12-25T12:55:03.060+00:00"
    author: "first"
    language_version: "Python 3.11.7"
