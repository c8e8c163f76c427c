#include "core/model/image_name.h"
#include "tests/support/catch.h"
#include "tests/support/recipe_fixtures.h"

#include <fmt/format.h>

namespace sweepscope::test {
namespace {

Recipe engine(const std::string& name, const std::string& flags, const std::string& environment = {})
{
    return firstRecipe(checkout(
        {fmt::format("backend: {{type: {0}, aggregated_environment: {{{2}}}, {0}_config: {{aggregated: {{{1}}}}}}}\n",
                     name, flags, environment)}));
}

} // namespace

TEST_CASE("each engine's spelling gives the same setting", "[core]")
{
    const Recipe vllm = engine(
        "vllm",
        R"(no-enable-prefix-caching: true, kv_cache_dtype: fp8, speculative-config: '{"method": "mtp", "num_speculative_tokens": 3}')");
    const Recipe sglang = engine(
        "sglang",
        "disable-radix-cache: true, kv-cache-dtype: fp8_e4m3, speculative-algo: EAGLE, speculative-num-steps: 3");
    const Recipe trt = engine("trtllm", "kv_cache_config: {enable_block_reuse: false, dtype: fp8}, speculative_config: "
                                        "{decoding_type: MTP, max_draft_len: 3}");
    for (const Recipe* each : {&vllm, &sglang, &trt}) {
        CHECK(valueIn(*each, Measured::PrefixCaching) == "off");
        CHECK(valueIn(*each, Measured::KvCacheType) == "fp8");
        CHECK(valueIn(*each, Measured::DraftLength) == "3");
    }
    CHECK(valueIn(engine("sglang", "tp: 1", "SGLANG_RADIX_FORCE_MISS: '1'"), Measured::PrefixCaching) ==
          "on (made to miss)");
}

TEST_CASE("a value inside a JSON string has its own line and column", "[core]")
{
    const Recipe read = firstRecipe(checkout(
        {recipe("", "", "speculative-config: >-\n  {\"method\": \"mtp\",\n   \"num_speculative_tokens\": 2}")}));
    CHECK(read.settings.at(Measured::DraftLength).at.position == Position{12, 10});
}

TEST_CASE("merged keys apply, and the last of a repeated key wins", "[core]")
{
    const Recipe read =
        firstRecipe(checkout({"shared: &s {req_rate: 1, isl: 5}\n" + recipe("<<: *s\nreq_rate: 2\nreq_rate: 3")}));
    CHECK(valueIn(read, Measured::RequestRate) == "3");
    CHECK(valueIn(read, Measured::Isl) == "5");
}

TEST_CASE("a script is followed for each point", "[core]")
{
    const RecipeTree tree =
        resolved(singleNode(script("N=10\nif [ \"$CONC\" -ge 16 ]; then\n  N=30\nfi", "--stream-interval=$N")));
    const RecipeList points = tree.sweeps.at(0).blocks[0].recipes();
    REQUIRE(points.size() == 2);
    CHECK(valueIn(*points[0], Measured::StreamInterval) == "10");
    CHECK(valueIn(*points[1], Measured::StreamInterval) == "30");
    CHECK(points[1]->settings.at(Measured::StreamInterval).at.valuePosition == Position{5, 5});
    CHECK(valueIn(*points[0], Measured::ChatTemplate) == "false");
}

TEST_CASE("a server's settings are read from the file that its script writes", "[core]")
{
    const Recipe read = firstRecipe(singleNode(R"(cat > extra.yml << EOF
kv_cache_config:
    enable_block_reuse: false
EOF
echo "stream_interval: $TP" >> extra.yml
mpirun -n 1 trtllm-serve $MODEL --tp_size=$TP --extra_llm_api_options=extra.yml
)"));
    CHECK(valueIn(read, Measured::PrefixCaching) == "off");
    CHECK(read.settings.at(Measured::PrefixCaching).at.position == Position{3, 5});
    CHECK(valueIn(read, Measured::StreamInterval) == "4");
}

TEST_CASE("what a script cannot resolve is said, and no default stands in for it", "[core]")
{
    const LintReport hidden =
        linted(speculating(singleNode(script("", R"(--speculative-config '{"method": "mtp"}')", "$(client_flags)"))));
    CHECK(hidden.findings.empty());
    CHECK_THAT(hidden.unchecked.at(0).what, holds("_mtp.sh:8"));

    const Recipe read = firstRecipe(singleNode(script("gpu_is_new && KV='--kv-cache-dtype fp8'", "$KV")));
    CHECK(valueIn(read, Measured::KvCacheType) == "?");
    CHECK(valueIn(read, Measured::PrefixCaching) == "on");
    CHECK_THAT(linted(singleNode("echo 'oops\n")).unchecked.at(0).reason, holds(":1: a quote is never closed"));
}

TEST_CASE("scripts are found under the names of every generation", "[core]")
{
    const auto found = [](const std::vector<std::string>& paths, const std::string& arm = "{tp: 4, conc-list: [4]}") {
        Files files{{masterPath, masterOf({arm})}};
        for (const std::string& path : paths) {
            files["benchmarks/" + path] = script();
        }
        return describe(resolved(files).sweeps.at(0).blocks[0].recipes());
    };
    CHECK_THAT(found({"single_node/finch_fp8_h200.sh", "single_node/finch_fp8_h200_vllm.sh"}), holds("h200_vllm.sh"));
    CHECK_THAT(found({"finch_fp8_h200_docker.sh", "finch_fp8_h200_slurm.sh"}), holds("docker") && holds("slurm"));
    CHECK_THAT(found({"finch_fp8_h200.sh", "finch_fp8_h200_mtp.sh"}, "{tp: 4, conc-list: [4], spec-decoding: mtp}"),
               holds("_mtp.sh"));

    const Files renamed{{masterPath, masterOf({"{tp: 4, conc-list: [4]}"})},
                        {"benchmarks/single_node/finch.sh", script()},
                        {"runners/launch_h200-site.sh", "srun bash benchmarks/single_node/${EXP_NAME%%_*}.sh\n"}};
    CHECK(firstRecipe(renamed).name() == "finch.sh at TP4");
}

TEST_CASE("a serving file's arms append flags, which keep their lines", "[core]")
{
    const RecipeTree tree =
        resolved({{"s.yaml", servingFile("arms:\n  base: {}\n  short:\n    append: --kv-cache-dtype fp8\n")}});
    const RecipeList arms = tree.sweeps.at(0).blocks[0].recipes();
    CHECK(tree.sweeps.at(0).name == "finch-serving");
    CHECK(valueIn(*arms.at(0), Measured::KvCacheType) == "auto");
    CHECK(arms.at(1)->settings.at(Measured::KvCacheType).at.position == Position{10, 13});
    CHECK(arms.at(1)->written.values.at("aggregated.max-model-len").position == Position{6, 3});
}

TEST_CASE("an image is pinned by a version, date, hash or digest, but not by its platform", "[core]")
{
    using enum ImageName::Pinning;
    for (const char* tag : {":v0.5.8-cu130", ":nightly-20260527", ":nightly-dev-426e59f", ":1.3.0-dev.1",
                            ":latest@sha256:ab12", ":rocm7.2_atom0.1.3"}) {
        CHECK(ImageName::parse(std::string("acme/engine") + tag).pinning() == Pinned);
    }
    for (const char* tag :
         {"", ":latest", ":nightly-aarch64", ":nightly-dev-cu13.0.1-ubuntu2404", ":dev", ":TBD", ":<tag>"}) {
        CHECK(ImageName::parse(std::string("host:5000/engine") + tag).pinning() == Floating);
    }
    CHECK(ImageName::parse("acme/engine:finch-k2.5-cu130").pinning() == NamedOnly);
    CHECK(ImageName::parse("host.example#a/b:1").isSameAs(ImageName::parse("host.example/a/b:1@sha256:ab")));
    CHECK_FALSE(ImageName::parse("a/b:1@sha256:cd").isSameAs(ImageName::parse("a/b:1@sha256:ab")));
}

} // namespace sweepscope::test
