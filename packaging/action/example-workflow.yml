# For a repository that has Sweepscope as the submodule tools/sweepscope.
name: Sweepscope

on: pull_request

permissions:
  actions: read
  contents: read
  pull-requests: write

jobs:
  review:
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - run: apt-get update && apt-get install -y ca-certificates git
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
          submodules: true
      - uses: ./tools/sweepscope/packaging/action
        with:
          command: review
          # The token of a fork's pull request cannot write.
          comment: ${{ !github.event.pull_request.head.repo.fork }}
      - if: always()
        uses: actions/upload-artifact@v4
        with:
          name: sweepscope-review
          path: sweepscope-review
