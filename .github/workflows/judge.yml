name: Judge solutions

# pull_request runs with a read-only token and no secrets, as other people's code should.
on:
  pull_request:
    paths: ["solutions/**"]

permissions:
  contents: read

jobs:
  judge:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v6
        with:
          fetch-depth: 2
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.14"
      - run: pip install .
      # HEAD is the pull request's merge commit, so its first parent is the base branch.
      - run: python .ci/judge_changes.py HEAD^1
      - if: always()
        run: golfbed board --markdown >> "$GITHUB_STEP_SUMMARY"
