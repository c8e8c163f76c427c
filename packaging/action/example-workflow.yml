name: Sweepscope

on: pull_request

permissions:
  actions: read
  contents: read
  pull-requests: write

jobs:
  review:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - uses: OWNER/sweepscope/packaging/action@v0.1.0
        with:
          command: review
          # The token of a fork's pull request cannot write.
          comment: ${{ !github.event.pull_request.head.repo.fork }}
      - if: always()
        uses: actions/upload-artifact@v4
        with:
          name: sweepscope-review
          path: sweepscope-review
