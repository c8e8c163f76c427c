# For a tag such as v0.1.0: builds the .deb and the portable archive, tries both, and publishes them as a release.
name: Release

on:
  push:
    tags: ["v[0-9]*"]

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-latest
    # The oldest release that builds it, so that the archive can use the glibc of more hosts.
    container: debian:12
    steps:
      - uses: actions/checkout@v4
      - run: ./dev package
      - name: Check that the tag is the program's version
        run: test "$(build/release/sweepscope --version)" = "sweepscope ${GITHUB_REF_NAME#v}"
      - name: Install the .deb
        run: apt-get install -y ./build/release/sweepscope_*.deb && sweepscope front --demo
      - uses: actions/upload-artifact@v4
        with:
          name: packages
          if-no-files-found: error
          path: |
            build/release/sweepscope_*.deb*
            build/release/sweepscope-*.tar.gz*

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: packages
          path: packages
      - name: Try the archive on a system that did not build it
        run: |
          sudo apt-get update && sudo apt-get install -y socat xdotool xvfb
          tests/archive.sh packages/sweepscope-*.tar.gz
      - run: gh release create "$GITHUB_REF_NAME" --verify-tag --notes "CHANGELOG.md says what changes, and how to upgrade." packages/*
        env:
          GH_TOKEN: ${{ github.token }}
