#!/usr/bin/env bash
# Checks the workflows and the action with actionlint, which reads an action only if a workflow names it by its path.
set -euo pipefail

here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
repository=$(mktemp -d)
trap 'rm -rf "$repository"' EXIT

mkdir -p "$repository"/{.github/workflows,tools/sweepscope/packaging}
cp -r "$here" "$repository/tools/sweepscope/packaging/action"
cp "$here"/*-workflow.yml "$here"/../../.github/workflows/*.yml "$repository/.github/workflows/"
sed -i 's|OWNER/\(sweepscope/packaging/action\)@.*|./tools/\1|' "$repository"/.github/workflows/*
cd "$repository"
git init -q
"${1:-actionlint}"
