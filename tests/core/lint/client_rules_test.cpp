#include "core/lint/fix/fix.h"
#include "core/support/text.h"
#include "tests/support/catch.h"
#include "tests/support/recipe_fixtures.h"

#include <fmt/format.h>

namespace sweepscope::test {
namespace {

std::string withVariable(const std::string& variable, bool isAgentic = false)
{
    return findingsIn(withVariants({}, {"benchmark: {env: {" + variable + "}}", ""}, {}, isAgentic));
}

/// A launcher that submits a job, which starts SGLang in a container and then the client.
Files multiNodeScripts(const std::string& ratio, const std::string& spec, const std::string& drafts)
{
    return {
        {masterPath, replaced(masterOf({fmt::format("{{spec-decoding: {}, conc-list: [8, 16], prefill: {{tp: 8}}, "
                                                    "decode: {{tp: 8, additional-settings: [DECODE_MTP_SIZE={}]}}}}",
                                                    spec, drafts)}),
                              "vllm", "sglang-disagg")},
        {"runners/launch_h200-a.sh", "JOB=$(bash benchmarks/multi_node/${MODEL_PREFIX}.sh)\n"},
        {"benchmarks/multi_node/finch.sh",
         "cd $ROOT/benchmarks/multi_node/ours\nbash ./submit.sh \"${CONC_LIST// /x}\" " + ratio},
        {"benchmarks/multi_node/theirs/submit.sh", "exit\n"},
        {"benchmarks/multi_node/ours/submit.sh",
         "export LIST=$1 RATIO=${2:-1}\nsbatch \"$(dirname \"$0\")/job.slurm\"\n"},
        {"benchmarks/multi_node/ours/job.slurm",
         "srun bash -lc \"docker run -e RANK=\\$SLURM_PROCID image /ws/ours/node.sh\"\n"},
        {"benchmarks/multi_node/ours/node.sh", R"sh(eval "$(python3 -c 'print("FLAGS=...")')"
if [ $RANK = 0 ]; then
    python3 -m sglang.launch_server --disaggregation-mode prefill --trust-remote-code $FLAGS &
    IFS=x read -r -a all <<< "$LIST"
    for c in "${all[@]}"; do
        run_benchmark_serving --input-len $ISL --output-len $OSL --random-range-ratio $RATIO --max-concurrency $c
    done
else
    python3 -m sglang.launch_server --disaggregation-mode decode --trust-remote-code $FLAGS
fi
)sh"}};
}

} // namespace

TEST_CASE("a custom client's variables are compared, with the defaults of its script", "[core]")
{
    CHECK(withVariable("USE_CHAT_TEMPLATE: 'false'") == "error mixed-chat-template");
    CHECK(withVariable("RANDOM_RANGE_RATIO: 1.0") == "error mixed-workload, warning seq-len-mismatch");
    CHECK(withVariable("NEVER_HEARD_OF: 3") == "warning mixed-client");
    CHECK(withVariable("NUM_PROMPTS: 4") == "error too-few-prompts");
    CHECK(withVariable("AIPERF_EXTRA_INPUTS: 'thinking:false'", true) == "error mixed-workload");
    CHECK(withVariable("WEKA_LOADER_OVERRIDE: other", true) == "warning mixed-client");
    CHECK(findingsIn(withVariants({}, {"benchmark: {command: bash /other.sh}", ""})) == "error mixed-workload");
    for (const char* harmless :
         {"USE_CHAT_TEMPLATE: 'true'", "RANDOM_RANGE_RATIO: 0.80", "CLIENT_BACKEND: openai", "NUM_PROMPTS: 80",
          "RESULT_DIR: /x", "OPENAI_API_KEY: k", "AIPERF_HTTP_TCP_USER_TIMEOUT: 9"}) {
        CHECK(withVariable(harmless).empty());
    }
}

TEST_CASE("request parameters are the same in any order and layout", "[core]")
{
    const std::string head = "benchmark: {env: {AIPERF_EXTRA_INPUTS: ";
    CHECK(findingsIn(withVariants({}, {head + R"('{"a": 1, "b": 2}'}})", head + R"('{"b":2,"a":1}'}})"}, {}, true))
              .empty());
}

TEST_CASE("the server's template must agree where it is the server that applies it", "[core]")
{
    const auto withFlag = [](const std::string& flag, bool isAgentic) {
        return findingsIn(withVariants({}, {"roles: {agg: {args: {" + flag + "}}}", ""}, {}, isAgentic));
    };
    CHECK(withFlag("chat-template: /t/plain.jinja", true) == "error mixed-chat-template");
    CHECK(withFlag(R"(default-chat-template-kwargs: '{"thinking": false}')", true) == "error mixed-chat-template");
    CHECK(withFlag("chat-template: /t/plain.jinja", false).empty());
}

TEST_CASE("the client's script in the tree wins over what is known of it", "[core]")
{
    const auto findings = [](const std::string& variable) {
        Files files = withVariants({}, {"benchmark: {env: {" + variable + "}}", ""});
        files["benchmarks/multi_node/srt_fixed_sequence.sh"] =
            R"([ "${USE_CHAT_TEMPLATE:-false}" = true ] && MORE=--use-chat-template
run_benchmark_serving --random-range-ratio 0.8 --burstiness "${BURST:-1}" $MORE
)";
        return findingsIn(files);
    };
    CHECK(findings("USE_CHAT_TEMPLATE: 'false'").empty());
    CHECK(findings("USE_CHAT_TEMPLATE: 'true'") == "error mixed-chat-template");
    CHECK(findings("BURST: 1").empty());
    CHECK(findings("BURST: 2") == "warning mixed-client");
}

TEST_CASE("the default traces are those that the library picks for the model", "[core]")
{
    const auto findings = [](const std::string& traces) {
        Files files = withVariants({}, {"benchmark: {env: {WEKA_LOADER_OVERRIDE: " + traces + "}}", ""}, {}, true);
        files["benchmarks/srt_agentic.sh"] = "source benchmark_lib.sh\nbuild_replay_cmd $DIR\n";
        files["benchmarks/benchmark_lib.sh"] = R"(resolve_trace_source() {
    case $MODEL_PREFIX in finch) usual=long ;; *) usual=short ;; esac
    TRACE_SOURCE_FLAG="--public-dataset ${WEKA_LOADER_OVERRIDE:-$usual}"
})";
        return findingsIn(files);
    };
    CHECK(findings("long").empty());
    CHECK(findings("short") == "error mixed-workload");
}

TEST_CASE("a variable that turns the chat template off can be fixed", "[core]")
{
    const LintReport report =
        linted(withVariants({}, {"benchmark: {env: {USE_CHAT_TEMPLATE: 'false', PORT: 1}}", "", ""}));
    const auto changes = applyEdits(fixesFor(report.findings.at(0)).at(0).edits);
    REQUIRE(changes);
    CHECK_THAT(changes.value_or(std::vector<FileChange>()).at(0).after, holds("{env: {PORT: 1}}"));
}

TEST_CASE("multi-node scripts are followed from their launcher to their client", "[core]")
{
    CHECK(findingsIn(multiNodeScripts("$RANDOM_RANGE_RATIO", "none", "0")).empty());
    CHECK(findingsIn(multiNodeScripts("$RANDOM_RANGE_RATIO", "mtp", "2")) == "error spec-decode-without-chat-template");
    CHECK(findingsIn(multiNodeScripts("$RANDOM_RANGE_RATIO", "mtp", "0")) == "error speculation-mismatch");
    Files undecided = multiNodeScripts("$RANDOM_RANGE_RATIO", "none", "0");
    undecided["benchmarks/multi_node/ours/node.sh"] += "if probe; then build_replay_cmd; fi\n";
    CHECK(findingsIn(undecided).empty());
    const LintReport lost = linted(multiNodeScripts("", "none", "0"));
    REQUIRE(findingsIn(lost) == "warning seq-len-mismatch");
    CHECK(lost.findings[0].locations[0].file->path() == "benchmarks/multi_node/ours/submit.sh");
    CHECK(describe(lost.coverage()) == "2 points: 0 checked, 2 partly checked, 0 unchecked");
}

} // namespace sweepscope::test
