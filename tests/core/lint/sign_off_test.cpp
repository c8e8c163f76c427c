#include "core/support/text.h"
#include "tests/support/catch.h"
#include "tests/support/recipe_fixtures.h"

#include <fmt/format.h>

namespace sweepscope::test {
namespace {

Files inInferencex(Files files, const std::string& changelog = "[]")
{
    files["perf-changelog.yaml"] = changelog;
    files[masterPath] = replaced(files[masterPath], "acme/engine", "vllm/engine");
    return files;
}

Files scriptWith(const std::string& prologue, const std::vector<std::string>& arms = {"{tp: 4, conc-list: [4, 64]}"})
{
    return inInferencex(singleNode(script(prologue, "--no-enable-prefix-caching --max-num-seqs ${SEQS:-8}"), arms));
}

std::string findingsOfChange(const Files& base, Files head, bool isAppendOnly = true)
{
    head["perf-changelog.yaml"] =
        fmt::format("- {{config-keys: [finch-*], description: [more], append-only: {}}}", isAppendOnly);
    return findingsIn(lint(linted(head).trees.front(), linted(base).trees.front().get()));
}

} // namespace

TEST_CASE("the sign-off holds only in InferenceX's checkouts, and can be switched", "[core]")
{
    Files files = singleNode(script());
    CHECK(findingsIn(files).empty());
    files["perf-changelog.yaml"] = "[]";
    CHECK(findingsIn(files) == "warning image-publisher, note random-prompts-with-cache");
    files[".sweepscope.yaml"] = "sign-off: false";
    CHECK(findingsIn(files).empty());
}

TEST_CASE("reduced precision and long stream intervals are found", "[core]")
{
    CHECK(findingsIn(scriptWith("export VLLM_ROCM_QUICK_REDUCE_QUANTIZATION=NONE")).empty());
    CHECK(findingsIn(scriptWith("export VLLM_ROCM_QUICK_REDUCE_QUANTIZATION=INT4")) == "warning reduced-all-reduce");
    const auto drafting = [](const std::string& value) {
        const std::string text = "export SGLANG_NVFP4_CKPT_FP8_NEXTN_MOE=" + value + "\nvllm serve --spec-method mtp";
        return findingsIn(Files{{".sweepscope.yaml", "sign-off: true"}, {"serve.sh", text}});
    };
    CHECK(drafting("0").empty());
    CHECK(drafting("1") == "warning draft-precision");
    CHECK(findingsIn(scriptWith("export SGLANG_NVFP4_CKPT_FP8_NEXTN_MOE=1")).empty());
    const auto streaming = [](int interval) {
        return findingsIn(inInferencex(
            withVariants({}, {fmt::format("roles: {{agg: {{args: {{stream-interval: {}}}}}}}", interval)}, {}, true)));
    };
    CHECK(streaming(60).empty());
    CHECK(streaming(61) == "warning agentic-stream-interval");
}

TEST_CASE("a patch to the engine needs a waiver that names its sweep", "[core]")
{
    CHECK(findingsIn(scriptWith("pip install datasets; sed -i s/a/b/ config.yaml; git apply --check x")).empty());
    for (const char* patch : {"git apply x.diff", "sed -i s/a/b/ $DIR/model.py", "pip3 install -U vllm==0.1",
                              "cp a.py /usr/lib/site-packages/"}) {
        CHECK(findingsIn(scriptWith(patch)) == "warning engine-patch");
    }
    Files files = scriptWith(R"sh(bash "$(dirname "$0")/patches.sh")sh");
    files["benchmarks/single_node/fixed_seq_len/patches.sh"] = "patch -p1 < x.diff";
    files["docs/waiver/1.md"] = "For `finch-sweep-mtp`.";
    CHECK(findingsIn(files) == "warning engine-patch");
    files["docs/waiver/1.md"] = "For `finch-sweep`.";
    CHECK(findingsIn(files).empty());
}

TEST_CASE("an append-only change leaves every old point as it was", "[core]")
{
    const Files base = scriptWith("");
    const std::vector<std::string> more{"{tp: 4, conc-list: [4, 64, 128]}"};
    CHECK(findingsOfChange(base, scriptWith("[ $CONC = 128 ] && SEQS=128", more)).empty());
    CHECK(findingsOfChange(base, scriptWith("SEQS=128", more)) == "error append-only");
    CHECK(findingsOfChange(base, scriptWith("SEQS=128", more), false).empty());
    CHECK(findingsOfChange(base, scriptWith("", {"{tp: 4, conc-list: [64, 128]}"})) == "error append-only");
    Files promised = base;
    promised["perf-changelog.yaml"] = "- {config-keys: [finch-*], description: [more], append-only: true}";
    CHECK(findingsOfChange(promised, scriptWith("SEQS=128")).empty());
}

} // namespace sweepscope::test
