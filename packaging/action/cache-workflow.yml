# Only for an action that builds. A pull request can read the default branch's cache, but not another pull request's.
name: Sweepscope cache

on:
  push:
    branches: [main]
  schedule:
    # GitHub drops a cache that is unused for a week.
    - cron: "0 3 * * 1,4"

permissions:
  contents: read

jobs:
  cache:
    runs-on: ubuntu-latest
    steps:
      - uses: OWNER/sweepscope/packaging/action@COMMIT
        with:
          command: install
