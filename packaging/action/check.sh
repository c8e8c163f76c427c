#!/usr/bin/env bash
# Checks the action with actionlint, which reads an action only through a workflow that uses it.
set -euo pipefail

here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
repository=$(mktemp -d)
trap 'rm -rf "$repository"' EXIT

mkdir -p "$repository"/{.github/workflows,tools/sweepscope/packaging}
cp -r "$here" "$repository/tools/sweepscope/packaging/action"
cp "$here/example-workflow.yml" "$repository/.github/workflows/"
cd "$repository"
git init -q
"${1:-actionlint}"
