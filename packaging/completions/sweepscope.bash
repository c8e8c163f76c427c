# Commands, options and their choices come from --help, so that they cannot go stale.
_sweepscope() {
    local program=$1 current=$2 previous=$3 commands words='' command=()
    commands=$("$program" --help | sed -n '/^Commands/,/^$/s/^  \([a-z]*\) .*/\1/p')
    if ((COMP_CWORD > 1)) && grep -qxF -- "${COMP_WORDS[1]}" <<<"$commands"; then
        command=("${COMP_WORDS[1]}")
        [[ ${COMP_WORDS[1]} != snapshot ]] || command+=("${COMP_WORDS[2]}")
    fi
    if [[ $current == -* ]]; then
        words=$("$program" "${command[@]}" --help 2>/dev/null | grep -oE '^  (-.,)?--[a-z-]+' | grep -oE -- '--.*')
    elif [[ $previous == --* ]]; then
        words=$("$program" "${command[@]}" --help 2>/dev/null | grep -F -- "  $previous :{" | sed 's/.*:{//; s/}.*//; s/,/ /g')
    elif ((COMP_CWORD == 1)); then
        words=$commands
    elif ((COMP_CWORD == 2)) && [[ $previous == snapshot ]]; then
        words='save verify'
    fi
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current" | sort -u)
}

complete -o default -F _sweepscope sweepscope
