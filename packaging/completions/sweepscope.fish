# Commands, options and their choices come from --help, so that they cannot go stale.
function __sweepscope_offers
    set -l words (commandline -opc)
    set -l listing ($words[1] --help | sed -n '/^Commands/,/^$/s/^  \([a-z]*\) .*/\1/p')
    set -l command
    if contains -- "$words[2]" $listing
        set command $words[2]
        test $command = snapshot; and set -a command $words[3]
    end
    if string match -q -- '-*' (commandline -ct)
        $words[1] $command --help 2>/dev/null | string replace -rf '^  (-.,)?(--[a-z-]+).*' '$2'
    else if string match -q -- '--*' $words[-1]
        $words[1] $command --help 2>/dev/null | string replace -rf -- "^  $words[-1] :\{(.*?)\}.*" '$1' | string split ,
    else if test (count $words) = 1
        printf '%s\n' $listing
    else if test "$words[2..-1]" = snapshot
        printf '%s\n' save verify
    end
end

complete -c sweepscope -a '(__sweepscope_offers)'
