#!/usr/bin/env bash
# The action's last step. action.yml describes the INPUT_ variables.
set -euo pipefail

sweepscope=${INPUT_BINARY:-sweepscope}

# In a container the checkout belongs to another user, and git would refuse it.
count=${GIT_CONFIG_COUNT:-0}
export "GIT_CONFIG_KEY_$count=safe.directory" "GIT_CONFIG_VALUE_$count=$(realpath "$INPUT_PATH")"
export GIT_CONFIG_COUNT=$((count + 1))

case $INPUT_COMMAND in
install)
    exec "$sweepscope" --version
    ;;
lint)
    exec "$sweepscope" lint "$INPUT_PATH" ${INPUT_BASE:+--base "$INPUT_BASE"} --format github
    ;;
review)
    options=(--repo "$INPUT_PATH" -o "$INPUT_OUTPUT" --step-summary --format github)
    [[ -z ${INPUT_BASELINE:-} ]] || options+=(--baseline "$INPUT_BASELINE")
    [[ ${INPUT_ALLOW_MISSING:-} != true ]] || options+=(--allow-missing)
    [[ ${INPUT_COMMENT:-} != true ]] || options+=(--comment)
    exec "$sweepscope" review "${INPUT_PULL_REQUEST:?name the pull request with the input pull-request}" "${options[@]}"
    ;;
*)
    echo "sweepscope: the input command must be lint, review or install" >&2
    exit 2
    ;;
esac
