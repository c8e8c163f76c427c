#include "core/support/shell/trace.h"
#include "core/support/text.h"
#include "tests/support/catch.h"

namespace sweepscope::test {
namespace {

/// The commands that it would start with TP=4, as "word|word; word". ? is unknown, and ~ follows what is uncertain.
std::string traced(const std::string& text)
{
    shell::Sources sources;
    const auto syntax = shell::parse(sources.textOf(std::make_shared<const TextFile>("s.sh", text)), sources);
    if (!syntax) {
        return describe(syntax.error());
    }
    std::vector<std::string> commands;
    const shell::Surroundings surroundings{
        {{"TP", {"4", shell::Text::nowhere}}}, [](const std::string& name) { return name == "OUTER"; }, {}, {}};
    const shell::Effort effort =
        shell::trace(*syntax, sources, surroundings, [&commands](const shell::Command& command) {
            std::vector<std::string> words;
            words.reserve(command.words.size());
            for (const shell::Word& word : command.words) {
                words.push_back(replaced(word.text.str(), "\x01", "?") + (word.uncertain ? "~" : ""));
            }
            commands.push_back(join(words, "|"));
            return shell::Truth::Maybe;
        });
    return effort.finished ? join(commands, "; ") : "gave up";
}

} // namespace

TEST_CASE("comments, continuations and quotes are read as the shell does", "[core]")
{
    CHECK(traced("run a \\\n  b # --not-this\n# nor this\n") == "run|a|b");
    CHECK(traced("run a \\\r\n  b\r\nrun c\r\n") == "run|a|b; run|c");
    CHECK(traced(R"(run "a b" 'c $TP' d\ e a#b "" "q\"$TP")") == R"(run|a b|c $TP|d e|a#b||q"4)");
    CHECK(traced("run a > log 2>&1 & run b | tee log") == "run|a; run|b; tee|log");
}

TEST_CASE("variables split only where they are unquoted", "[core]")
{
    CHECK(traced(R"(A="x y"; A+=" z"; E=""; run $A "$A" $E)") == "run|x|y|z|x y z");
    CHECK(traced(R"(run ${NONE:-d} ${TP:-d} ${TP:+set} ${NONE:+set} ${N:=5} $N)") == "run|d|4|set|5|5");
    CHECK(traced(R"(P=a/b_c_d.sh; run ${P##*/} ${P%%_*} ${P%.sh} ${#P})") == "run|b_c_d.sh|a/b|a/b_c_d|10");
    CHECK(traced("run $(( (TP + 2) * 3 / 2 )) $(( TP < 8 ? 1 : 2 )) $(( 1 / 0 ))") == "run|9|1|?");
}

TEST_CASE("flags are followed through arrays", "[core]")
{
    CHECK(traced("A=(--a 'x y' # why\n --b)\nA+=(--c)\nE=()\nB=(run \"${A[@]}\" \"${E[@]}\")\n\"${B[@]}\"") ==
          "run|--a|x y|--b|--c");
    CHECK(traced(R"(E=(); A=(1 2); run ${E[@]+"${E[@]}"} ${A[@]+"${A[@]}"} ${A[1]} ${#A[@]})") == "run|1|2|2|2");
    CHECK(traced(R"(A=(--old); A=(--new); run "${A[@]}")") == "run|--new");
}

TEST_CASE("a condition that can be decided is", "[core]")
{
    CHECK(traced(R"(if [ "$TP" -gt 4 ]; then run a; elif [[ $TP == 4 && ! -z "$TP" ]]; then run b; else run c; fi)") ==
          "run|b");
    CHECK(traced(R"(case "$TP" in 1|2) run a ;; 4*) run b ;; *) run c ;; esac)") == "run|b");
    CHECK(traced("(( TP > 1 )) && run a || false; [ $TP = 8 ] && run b; [ $TP = 8 ] || run c") == "run|a; run|c");
    CHECK(traced("[ $TP -ne 1 ] && exit 1\nrun a").empty());
}

TEST_CASE("what depends on the unknown is uncertain, and nothing else", "[core]")
{
    CHECK(traced(R"(A=(--a); if [ -n "$OUTER" ]; then A+=(--b); fi; run "${A[@]}" --c)") == "run|--a|--b~|--c");
    CHECK(traced(R"(if probe; then X=1; Y=2; else X=3; Y=2; fi; run "$X" $Y)") == "probe; run|?|2");
    CHECK(traced(R"(X=1; if [ -f file ]; then X=2; exit 1; fi; run $X)") == "run|1");
    CHECK(traced(R"(X=1; for i in $OUTER; do X=$i; done; run "$X" $OUTER `date` $(date))") == "date; run|?|?|?|?");
    CHECK(traced(R"(if [ -d x ]; then M=/m/a; else M=hub; fi; run "{\"model\": \"$M\", \"n\": 3}")") ==
          R"(run|{"model": "?", "n": 3})");
    CHECK(traced("source other.sh; run ${NONE:-d}") == "run|?");
}

TEST_CASE("arithmetic assigns, and counts the rounds of a loop", "[core]")
{
    CHECK(traced("for ((c = 1; c <= 4; c *= 2)); do run $c; done; run $c") == "run|1; run|2; run|4; run|8");
    CHECK(traced("n=2; for ((i=0; i<n; i++)); do run $i; done") == "run|0; run|1");
    CHECK(traced("n=5; ((n -= 1 + 1)); ((--n)); ((n == 3)); run $n") == "run|2");
    CHECK(traced("n=5; ((n += OUTER)); run $n") == "run|?");
}

TEST_CASE("functions, command output and written files are followed", "[core]")
{
    CHECK(traced(R"(f() { local TP=$1; [ $TP = 9 ] && return 0; run never; }; f 9 && run $TP)") == "run|4");
    CHECK(traced(R"x(run "$(printf '%s:%.2f' a 2.5)" "$(echo x y)" $([ $TP = 4 ] && printf _mtp || printf ''))x") ==
          "run|a:2.50|x y|_mtp");
    CHECK(traced("X=$(cat <<EOF\ntp: $TP\nEOF\n)\nrun \"$X\"") == "run|tp: 4");
    CHECK(traced("python3 - <<'PY'\nrun it's $(not) a command\nPY\nrun after") == "python3|-; run|after");
    CHECK(traced(R"(eval "run 'a b' $TP")") == "run|a b|4");
}

TEST_CASE("a script that cannot be parsed is refused with its line", "[core]")
{
    CHECK(traced("run a\nrun \"b\nrun c\n") == "s.sh:2: a quote is never closed");
    CHECK(traced("if true; then\nrun a\n") == "s.sh:2: 'fi' is missing");
    CHECK(traced("run\ndone\n") == "s.sh:2: 'done' closes nothing");
    CHECK_THAT(traced(replaced(std::string(250, '{'), "{", "{ ")), holds("nested more than"));
}

TEST_CASE("a script that never ends or keeps growing is given up", "[core]")
{
    CHECK(traced("f() { f; f; }; f") == "gave up");
    CHECK(traced("X=ab\n" + replaced(std::string(16, '\n'), "\n", "X=$X$X\n") + "run ${X:+big}") == "run|big~");
    const std::string copies = replaced(std::string(300, '\n'), "\n", "Y=$X\n");
    CHECK(traced("X=" + std::string(30'000, 'x') + "\n" + copies + "run") == "gave up");
}

TEST_CASE("a command line splits without expansion", "[core]")
{
    std::vector<std::string> words;
    for (const shell::Word& word : shell::splitWords({"a \\\n --b '{\"c\": 1}' # note\n$D=\"e f\"", 0})) {
        words.push_back(word.text.str());
    }
    CHECK(join(words, "|") == "a|--b|{\"c\": 1}|$D=e f");
}

TEST_CASE("a loop is followed round by round while that is known", "[core]")
{
    CHECK(traced("for c in 1 $TP; do run $c; done") == "run|1; run|4");
    CHECK(traced("for c in 1 2 3 4; do [ $c = 2 ] && continue; [ $c = 4 ] && break; run $c; done; end") ==
          "run|1; run|3; end");
    CHECK(traced("c=1; while [ $c -le 4 ]; do run $c; c=$((c * 2)); done") == "run|1; run|2; run|4");
    CHECK(traced("c=1; until [ $c -gt 1 ]; do run $c; c=2; done") == "run|1");
    CHECK(traced("for c in $OUTER; do run $c; done") == "run|?");
    CHECK(traced("for f in *.json {1..3}; do run $f; done") == "run|?");
    CHECK(
        traced(
            R"(f() { while [ $# -gt 0 ]; do case $1 in -n) N=$2; shift 2;; *) shift;; esac; done; }; f x -n 7; run $N)")
            .ends_with("run|7"));
}

TEST_CASE("lists are rewritten and taken apart", "[core]")
{
    CHECK(traced(R"(L="1 2 3"; M=Ab; run "${L// /x}" "${L/ /x}" ${M,,} ${M^^} ${L//[0-9]/x})") ==
          "run|1x2x3|1x2 3|ab|AB|?");
    CHECK(traced(R"(IFS=x read -r -a all <<< "8x16"; IFS=: read i o <<< "1:2"; run "${all[@]}" $i $o)")
              .ends_with("run|8|16|1|2"));
}

TEST_CASE("eval and bash -c are followed, the latter with exported variables only", "[core]")
{
    CHECK(traced(R"(C="run 'a b'"; eval "$C")") == "run|a b");
    CHECK(traced(R"(A=1; export B=2; srun --export=ALL,C=3 bash -c 'run $A $B $C; exit'; end $A)")
              .ends_with("; run|2|3; end|1"));
    CHECK(traced(R"sh(N=1; M=1; eval "$(python3 -c 'print("N=2")')"; run $N $M)sh").ends_with("run|?|1"));
}

TEST_CASE("flags that may or may not be there are not taken for a value", "[core]")
{
    CHECK(traced(R"(F="--tp"; if [ $OUTER ]; then F="$F 2 --dp 2"; else F="$F 4"; fi; eval "run $F")") ==
          "run|--tp|?|?");
}

} // namespace sweepscope::test
