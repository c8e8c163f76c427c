#include "core/support/text.h"
#include "tests/support/catch.h"
#include "tests/support/recipe_fixtures.h"

namespace sweepscope::test {
namespace {

constexpr auto prefillLabel = "num-worker: 1, tp: 4";

/// A TP4 prefill worker, and a decode worker of 8 data-parallel ranks on two nodes.
std::string dataParallel()
{
    return "resources: {gpus_per_node: 4, prefill_workers: 1, gpus_per_prefill: 4, decode_workers: 1, decode_nodes: "
           "2}\n" +
           recipe("", "tensor-parallel-size: 4", "data-parallel-size: 8\nenable-expert-parallel: true");
}

} // namespace

TEST_CASE("each accepted label of a data-parallel worker is quiet", "[core]")
{
    for (const char* decode :
         {"num-worker: 1, tp: 8, ep: 8, dp-attn: true", "num-worker: 1, tp: 1, ep: 8, dp-attn: true",
          "num-worker: 8, tp: 1, ep: 8, dp-attn: true"}) {
        CHECK(findingsIn(labelled(prefillLabel, decode, dataParallel())).empty());
    }
}

TEST_CASE("a label that contradicts the recipe is an error", "[core]")
{
    for (const char* decode :
         {"num-worker: 2, tp: 8, ep: 8, dp-attn: true", "num-worker: 1, tp: 4, ep: 8, dp-attn: true",
          "num-worker: 1, tp: 8, ep: 1, dp-attn: true", "num-worker: 1, tp: 8, ep: 8"}) {
        CHECK(findingsIn(labelled(prefillLabel, decode, dataParallel())) == "error topology-mismatch");
    }
}

TEST_CASE("SGLang's all-to-all backend and context parallelism change what a label means", "[core]")
{
    const auto judged = [](const std::string& label, const std::string& flags) {
        const std::string text = "backend: {sglang_config: {decode: {tp-size: 8" + flags + "}}}";
        return findingsIn(withFramework(labelled("tp: 1", label, text), "sglang"));
    };
    CHECK(judged("tp: 8, ep: 8", "") == "error topology-mismatch");
    CHECK(judged("tp: 8, ep: 8", ", moe-a2a-backend: deepep").empty());
    CHECK(judged("tp: 1, pcp-size: 8", ", attn-cp-size: 8").empty());
}

TEST_CASE("a script must enable the expert parallelism that its arm is labelled with", "[core]")
{
    const std::vector<std::string> arms{"{tp: 4, conc-list: [4]}", "{tp: 4, ep: 4, conc-list: [4]}"};
    const auto enabling = [](const std::string& test) {
        return script("[ $EP_SIZE " + test + " 1 ] && EP=--enable-expert-parallel", "$EP");
    };
    CHECK(findingsIn(singleNode(script(), arms)) == "error topology-mismatch");
    CHECK(findingsIn(singleNode(enabling("-ge"), arms)) == "error topology-mismatch");
    CHECK(findingsIn(singleNode(enabling("-gt"), arms)).empty());
}

TEST_CASE("only an agentic arm's labels must add up to the recipe's GPUs", "[core]")
{
    const std::string undercounted = "num-worker: 1, tp: 1, ep: 8, dp-attn: true";
    const LintReport report = linted(labelled(prefillLabel, undercounted, dataParallel(), true));
    CHECK(findingsIn(report) == "error gpu-count-mismatch");
    CHECK_THAT(report.findings.at(0).message, holds("the number of GPUs is 12, but its label says 5"));
    CHECK(
        findingsIn(labelled(prefillLabel, "num-worker: 8, tp: 1, ep: 8, dp-attn: true", dataParallel(), true)).empty());
    CHECK(findingsIn(labelled(prefillLabel, "num-worker: 1, tp: 4, ep: 8, dp-attn: true", dataParallel(), true)) ==
          "error gpu-count-mismatch");
}

TEST_CASE("a container must be the master's image, unless it is an alias or a file", "[core]")
{
    const auto with = [](const std::string& container) {
        return findingsIn(checkout({"model: {container: '" + container + "'}\n" + recipe()}));
    };
    CHECK(with("acme/engine:v1.2.4") == "error image-mismatch");
    CHECK(with("acme/engine:v1.2.3").empty());
    CHECK(with("dynamo-vllm").empty());
    CHECK(with("/images/engine.sqsh").empty());
}

TEST_CASE("a recipe is missing only where its folder is local", "[core]")
{
    const auto routed = [](const std::string& reference) {
        return linted(
            {{masterPath, master({reference})}, {recipePath("here/a.yaml"), "base:\n  benchmark: {}\noverride_x: {}"}});
    };
    const LintReport typo = routed("recipes/here/b.yaml");
    CHECK(findingsIn(typo) == "error missing-recipe");
    CHECK(typo.findings.at(0).locations.at(1).file->path() == recipePath("here/b.yaml"));
    CHECK(findingsIn(routed("recipes/here/a.yaml:override_y")) == "error missing-recipe");
    CHECK(findingsIn(routed("recipes/here/a.yaml:override_x")).empty());
    CHECK(findingsIn(routed("recipes/there/b.yaml")).empty());
}

TEST_CASE("a script is missing only where there are others", "[core]")
{
    Files files{{masterPath, masterOf({"{tp: 4, conc-list: [4]}"})}};
    CHECK(findingsIn(files).empty());
    files[replaced(scriptPath, "finch", "wren")] = script();
    CHECK(findingsIn(files) == "error missing-recipe");
}

TEST_CASE("a repeated key is an error, or a warning if nothing is lost", "[core]")
{
    CHECK(findingsIn(checkout({recipe("", "block-size: 32")})) == "error duplicate-key");
    CHECK(findingsIn(checkout({recipe("", "block-size: 64")})) == "warning duplicate-key");
    CHECK(findingsIn(checkout({"shared: &s {block-size: 1}\n" + recipe("", "<<: *s")})).empty());
    const std::string four = masterOf({"{tp: 4, conc-list: [4]}"});
    CHECK(findingsIn(Files{{masterPath, four + masterOf({"{tp: 8, conc-list: [4]}"})}}) == "error duplicate-key");
    CHECK(findingsIn(Files{{masterPath, four}, {"configs/other-master.yaml", four}}) == "error duplicate-key");
    CHECK(findingsIn(Files{{"one/" + masterPath, four}, {"two/" + masterPath, four}}).empty());
}

TEST_CASE("equal arms may not share a concurrency", "[core]")
{
    const auto arms = [](const std::vector<std::string>& written) {
        return findingsIn(Files{{masterPath, masterOf(written)}});
    };
    CHECK(arms({"{tp: 8, conc-start: 4, conc-end: 16}", "{conc-list: [16], ep: 1, dp-attn: false, tp: 8}"}) ==
          "warning duplicate-arm");
    CHECK(arms({"{tp: 8, conc-list: [4, 8, 4]}"}) == "warning duplicate-arm");
    CHECK(arms({"{tp: 8, conc-list: [4]}", "{tp: 8, conc-list: [8]}", "{tp: 4, conc-list: [4]}",
                "{tp: 8, conc-list: [4], spec-decoding: mtp}"})
              .empty());
}

TEST_CASE("an image that floats is a warning, and one that is only named a note", "[core]")
{
    const auto tagged = [](const std::string& tag) {
        return findingsIn(Files{{masterPath, replaced(masterOf({"{tp: 8}"}), "v1.2.3", tag)}});
    };
    CHECK(tagged("nightly") == "warning unpinned-version");
    CHECK(tagged("finch") == "note unpinned-version");
    CHECK(tagged("nightly-20260301").empty());
    CHECK(findingsIn(checkout({"dynamo: {top_of_tree: true}\n" + recipe()})) == "warning unpinned-version");
}

TEST_CASE("a router's version is held against a release, but not against a hash", "[core]")
{
    const auto built = [](const std::string& dynamo) {
        Files files = checkout({"dynamo: {" + dynamo + "}\n" + recipe()});
        files[masterPath] += "  router: {name: dynamo-router, version: v1.2.0}\n";
        return findingsIn(files);
    };
    CHECK(built("wheel: 1.3.0") == "note router-version-mismatch");
    CHECK(built("wheel: 1.2.0").empty());
    CHECK(built("hash: 46520ca59afe").empty());
}

} // namespace sweepscope::test
