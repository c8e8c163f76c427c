#compdef sweepscope
# Commands, options and their choices come from --help, so that they cannot go stale.

local -a commands command offers
commands=(${(uf)"$($words[1] --help | sed -n '/^Commands/,/^$/s/^  \([a-z]*\) .*/\1/p')"})
if ((CURRENT > 2 && $commands[(Ie)$words[2]])); then
    command=($words[2])
    [[ $words[2] != snapshot ]] || command+=($words[3])
fi
if [[ $PREFIX == -* ]]; then
    offers=(${(f)"$($words[1] $command --help 2>/dev/null | grep -oE '^  (-.,)?--[a-z-]+' | grep -oE -- '--.*')"})
elif [[ $words[CURRENT-1] == --* ]]; then
    offers=(${(s:,:)"$($words[1] $command --help 2>/dev/null | grep -F -- "  $words[CURRENT-1] :{" | sed 's/.*:{//; s/}.*//')"})
elif ((CURRENT == 2)); then
    offers=($commands)
elif ((CURRENT == 3)) && [[ $words[2] == snapshot ]]; then
    offers=(save verify)
fi
compadd -a offers || _files
