version: 1
submissions:
  - sha256: "945eadd832c01a48d6e9f8e5e79bc811a9f64ea987fc004b372e500254d5979e"
    bytes: 14
    date: "2026-12-25T12:55:03.370+00:00"
    language_version: "Python 3.11.7"
    form: "program"
