version: 1
submissions:
  - sha256: "38a9c1e721584da284b90ceea4ed7eb8db15ac4ea86c2c75ec925d5f8799fcf0"
    bytes: 4
    date: "2026-12-25T12:55:03.810+00:00"
    author: "Zoë: #1"
    language_version: "calc 1.0"
