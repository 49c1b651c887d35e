version: 1
submissions:
  - sha256: "74c4ebac6cc27c755901c9c47fc1416b0fa27a8ef1eaaa62cb913bf5f61def6a"
    bytes: 56
    date: "2026-12-25T12:55:04.377+00:00"
    language_version: "Python 3.11.7"
    variant: "capitals"
