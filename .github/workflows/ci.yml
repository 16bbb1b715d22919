name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
        with:
          # One test installs from this checkout as a git URL.
          fetch-depth: 0
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 26
      - run: .ci/run
        env:
          # The outside test data is not in the repository, so the tests that read it are counted as skipped.
          WITHOUT_SHARED_DATA: 'true'

  api-changes:
    if: github.event_name == 'pull_request'
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 2
          persist-credentials: false
      # The checkout is the merge commit, whose first parent is the base. The test job fails on a stale report.
      - name: Show the changes to the API reports
        run: |
          changes=$(git diff HEAD^ HEAD -- 'packages/*/etc/*.api.md')
          printf '## API changes\n\n~~~~~~diff\n%s\n~~~~~~\n' "${changes:-None.}" | tee -a "$GITHUB_STEP_SUMMARY"
