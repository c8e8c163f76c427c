#!/usr/bin/env bash
# docs/rules.md is each rule's explanation, its example from rule_examples, and what the linter prints for that.
# This fails if the page is out of date, or a rule has no example that it fires on. With --update, it rewrites the page.
set -euo pipefail
program=$(realpath "${1:?usage: rule_manual.sh SWEEPSCOPE [--update]}")
here=$(dirname "$(realpath "${BASH_SOURCE[0]}")")
manual=$here/../../docs/rules.md
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export XDG_CONFIG_HOME=$scratch/config LC_ALL=C.UTF-8 GIT_CONFIG_GLOBAL=/dev/null

# Writes the files of a rule's example into the current folder, and prints their names.
unpack() {
    awk -v rule="$1" '
        /^== / { wanted = $2 == rule; file = ""; next }
        wanted && /^-- / { file = $2; print file; system("mkdir -p $(dirname " file ")"); next }
        file != "" && NF { print > file }' "$here/rule_examples"
}

example() {
    local rule=$1 files file options=()
    mkdir "$scratch/$rule"
    cd "$scratch/$rule"
    files=$(unpack "$rule")
    printf '\nFor example:\n\n```text\n'
    for file in $files; do
        echo "# $file"
        cat "$file"
    done
    printf '%s\n' '```' '' '```text'
    if [[ -d before ]]; then
        git init -q .
        git --work-tree=before add .
        git -c user.name=a -c user.email=a@example.invalid commit -qm before
        rm -r before
        options=(--base HEAD)
    fi
    echo "\$ sweepscope lint . --rule $rule${options[*]:+ ${options[*]}}"
    "$program" lint . --rule "$rule" "${options[@]}" >"$scratch/output" || [[ $? == 1 ]]
    if ! grep -q "^[a-z]*: $rule in " "$scratch/output"; then
        echo "$rule does not fire on its example" >&2
        return 1
    fi
    sed '/^$/,$d' "$scratch/output" | fold -s -w 120 | sed 's/ *$//'
    echo '```'
}

"$program" lint --explain all >"$scratch/all"
{
    sed '/^## /,$d' "$scratch/all" | sed '$d'
    while read -r rule; do
        echo
        "$program" lint --explain "$rule"
        example "$rule"
    done < <(sed -n 's/^## //p' "$scratch/all")
} >"$scratch/manual"

if [[ ${2:-} == --update ]]; then
    cp "$scratch/manual" "$manual"
else
    diff -u "$manual" "$scratch/manual"
fi
