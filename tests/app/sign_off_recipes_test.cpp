#include "tests/support/catch.h"
#include "tests/support/sign_off_fixtures.h"

namespace sweepscope::test {
namespace {

Files tunedCheckout(const std::string& prologue = {}, const std::string& server = "--max-num-seqs 32")
{
    return inferencexCheckout("4, 8, 16, 32, 64", prologue, server);
}

SignedOff signOffOfEdit(const Files& after)
{
    return signOffOfChange(inferencexCheckout(), after);
}

/// The checkout's sweep again, under another name and with these replacements.
std::string sweepLike(const std::string& name, const Members& changes)
{
    std::string text = replaced(inferencexCheckout()[masterPath], "finch-sweep", name);
    for (const auto& [from, to] : changes) {
        text = replaced(text, from, to);
    }
    return text;
}

} // namespace

TEST_CASE("an InferenceX checkout gets every number of the checklist, and any other the general facts", "[remote]")
{
    const SignedOff own = signOffOfEdit(entered(tunedCheckout()));
    std::vector<std::string> numbers;
    std::vector<std::string> advisory;
    for (const QJsonValue fact : own.run.json()["sign_off"].toArray()) {
        const std::string number = fact["number"].toString().toStdString();
        INFO(number);
        if (numbers.empty() || numbers.back() != number) {
            numbers.push_back(number);
        }
        if (fact["advisory"].toBool()) {
            advisory.push_back(number);
        }
        CHECK(fact["state"] != "fails");
        CHECK_FALSE(fact["evidence"].toArray().isEmpty());
        CHECK((fact["kind"] != "human" || fact["state"] == "open"));
    }
    CHECK(join(numbers, " ") == "0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18a 18b 18c 18d 18e 18f 18g 18h 18i form");
    CHECK(join(advisory, " ") == "4 14 15 16 18h");
    // It was given no results, which is no fault of the change.
    CHECK(own.run.status == 0);
    for (const char* id : {"signer-owns-paths", "sweep-succeeded", "curves-measured", "curves-evaluated",
                           "evals-meet-bar", "reuse-command", "retuned-points-hold"}) {
        INFO(id);
        CHECK(own.state(id) == "not-checked");
    }

    Files other = tunedCheckout();
    other[".sweepscope.yaml"] = "sign-off: false\n";
    const SignedOff general = signOffOfEdit(other);
    CHECK(general.run.json()["sign_off"].toArray().size() == 6);
    CHECK(general.fact("front-sizes")["number"].isUndefined());
}

TEST_CASE("the lint rules decide their checks, but only on the curves under review", "[remote]")
{
    const std::vector<std::tuple<const char*, Files, std::string>> cases{
        {"upstream-image", tunedCheckout(), "holds"},
        {"upstream-image", editing(tunedCheckout(), masterPath, "vllm/vllm-openai", "acme/fork"), "fails"},
        {"architecture-intact", tunedCheckout(), "open"},
        {"architecture-intact", tunedCheckout({}, R"(--hf-overrides '{"index_topk_freq": 4}')"), "fails"},
        {"no-engine-patch", tunedCheckout("git apply /work/faster.patch"), "fails"},
        {"all-reduce-precision", tunedCheckout(), "holds"},
        {"all-reduce-precision", tunedCheckout("export VLLM_ROCM_QUICK_REDUCE_QUANTIZATION=INT4"), "open"},
        {"draft-as-shipped", tunedCheckout(), "holds"},
        {"recipes-resolve", editing(tunedCheckout(), masterPath, "precision: fp8", "precision: fp4"), "fails"},
        {"recipes-agree", tunedCheckout(), "holds"},
        {"recipes-agree", editing(tunedCheckout(), scriptPath, R"("$TP")", "8"), "fails"},
        {"images-exist", tunedCheckout(), "holds"},
        {"images-exist", editing(tunedCheckout(), masterPath, "v1.2.3", "v1.3.0"), "not-checked"},
        {"versions-pinned", editing(tunedCheckout(), masterPath, "v1.2.3", "latest"), "fails"}};
    for (const auto& [id, files, state] : cases) {
        const SignedOff reviewed = signOffOfEdit(files);
        INFO(id << ": " << reviewed.detail(id));
        CHECK(reviewed.state(id) == state);
    }

    const std::string fork = sweepLike("finch-fork", {{"vllm/vllm-openai", "acme/fork"}, {"h200", "h100"}});
    Files before = inferencexCheckout();
    Files after = tunedCheckout();
    before[masterPath] += fork;
    after[masterPath] += fork;
    CHECK(signOffOfChange(before, after).state("upstream-image") == "holds");
    // The changelog has it run again.
    CHECK(signOffOfChange(before, entered(after)).state("upstream-image") == "fails");
}

TEST_CASE("a file that the change breaks lets no check on recipes hold", "[remote]")
{
    const SignedOff reviewed = signOffOfEdit({{masterPath, "finch-sweep: [unclosed\n"}});
    for (const char* id : {"upstream-image", "recipes-resolve", "removed-points-covered", "stream-interval"}) {
        INFO(id);
        CHECK(reviewed.state(id) == "not-checked");
    }
}

TEST_CASE("a new model is held to the rule on all-reduce, and excused from the order of engines", "[remote]")
{
    const auto adding = [](const Members& changes, const std::string& path = "README.md") {
        Files files = inferencexCheckout();
        files[masterPath] += sweepLike("second", changes);
        files[path] = script("export VLLM_ROCM_QUICK_REDUCE_QUANTIZATION=INT8");
        return signOffOfEdit(files);
    };
    const Members::value_type trt{"framework: vllm", "framework: trt"};
    const Members::value_type wren{"prefix: finch", "prefix: wren"};
    CHECK(adding({wren}, replaced(scriptPath, "finch", "wren")).state("all-reduce-precision") == "fails");
    CHECK(adding({trt}).detail("open-engine-first") == "second follows finch-sweep.");
    CHECK(adding({trt, {"h200", "b200"}}).state("open-engine-first") == "fails");
    CHECK(adding({trt, {"h200", "vr200"}}).state("open-engine-first") == "open");
    CHECK(adding({trt, wren}).state("open-engine-first") == "open");
}

TEST_CASE("MODELS.md retires a scenario by its table, and not by a remark", "[remote]")
{
    const auto stateWith = [](const std::string& active, const std::string& deprecated) {
        Files files = tunedCheckout();
        files["MODELS.md"] =
            "# Models\n\n| Name | Prefix | Added | Active scenarios | Deprecated scenarios |\n|---|---|---|---|---|\n"
            "| Finch | `finch0`, `finch` || " +
            active + " | " + deprecated + " |\n";
        return signOffOfEdit(files).state("not-retired");
    };
    CHECK(stateWith("Single-turn 8k1k", "Single-turn 1k1k") == "open");
    CHECK(stateWith("Agentic (8k1k ran until May)", "Single-turn 8k1k ([a](b))") == "fails");
    CHECK(stateWith("None (retired)", "") == "fails");
    CHECK(stateWith("Agentic", "Single-turn 1k1k (unlike 8k1k)") == "open");
    CHECK(signOffOfEdit(tunedCheckout()).state("not-retired") == "not-checked");
}

TEST_CASE("the changelog's promises and omissions are checked", "[remote]")
{
    const auto appending = [](const Files& files) {
        return signOffOfEdit(entered(files, "More", "  append-only: true\n"));
    };
    const Files more = inferencexCheckout("4, 8, 16, 32, 64, 128");
    CHECK(appending(more).detail("append-only") == "Every old point keeps its recipe and image.");
    CHECK(appending(inferencexCheckout("8, 16, 32, 64, 128")).state("append-only") == "fails");
    Files launching = more;
    launching["runners/launch.sh"] = "git clone --branch v1.0.2 \"$URL\"\ngit checkout -q main\n";
    const SignedOff launched = appending(launching);
    CHECK(launched.state("append-only") == "open");
    CHECK(launched.detail("versions-pinned") == "launch.sh now checks out main, which may move.");

    const Files cache = tunedCheckout({}, "--kv-cache-dtype fp8");
    CHECK(signOffOfEdit(cache).state("changelog-names-changes") == "fails");
    CHECK(contains(signOffOfEdit(entered(cache)).detail("changelog-names-changes"), "does not seem to mention"));
    CHECK(contains(signOffOfEdit(entered(cache, "Shrink the KV cache")).detail("changelog-names-changes"),
                   "entry mentions"));
    CHECK(signOffOfEdit(tunedCheckout()).state("changelog-names-changes") == "holds");
}

TEST_CASE("an agentic recipe's stream interval and Dynamo's metrics are read", "[remote]")
{
    const auto streaming = [](const std::string& interval) {
        Files files = labelled("tp: 1", "tp: 1", recipe({}, {}, "stream-interval: " + interval), true);
        files[changelogPath] = firstEntry;
        return files;
    };
    CHECK(signOffOfChange(streaming("20"), streaming("60")).state("stream-interval") == "holds");
    CHECK(signOffOfChange(streaming("20"), streaming("61")).state("stream-interval") == "fails");
    const Files silent = withFramework(streaming("20\nenable_iter_perf_stats: false"), "dynamo-trt");
    CHECK(contains(signOffOfChange(streaming("20"), silent).detail("dynamo-metrics"),
                   "enable_iter_perf_stats: false at a.yaml:"));
}

} // namespace sweepscope::test
