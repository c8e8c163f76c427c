#include "core/bench/draft/carried_plan.h"
#include "core/bench/plan/plan_reader.h"
#include "core/support/text.h"
#include "tests/support/catch.h"
#include "tests/support/recipe_fixtures.h"

namespace sweepscope::test {
namespace {

Plan soundPlanIn(const CarriedPlan& carried)
{
    INFO(carried.text);
    const PlanReading reading = readPlan(carried.text, "plan.yaml");
    REQUIRE(reading.problems.empty());
    return reading.plan;
}

CarriedPlan planOfFirstBlock(const Files& files)
{
    const RecipeTree tree = resolved(files);
    const Block& block = tree.sweeps.at(0).blocks.at(0);
    return planFor(tree.sweeps.at(0), block, block.recipes());
}

std::string commandOf(const Plan& plan)
{
    return join(plan.arms.at(0).serve, " ");
}

} // namespace

TEST_CASE("a script's flags, lengths and loads are carried into a plan, and the rest is named", "[core]")
{
    const CarriedPlan carried = planOfFirstBlock(singleNode(script(
        "export VLLM_USE_X=1 HF_TOKEN=abcdefgh LD_PRELOAD=/x.so\n[ $CONC -gt 8 ] && MORE=--async-scheduling",
        R"($MORE --cudagraph-capture-sizes 1 2 4 --speculative-config '{"method": "mtp"}' --api-key abcdefgh --max-num-seqs $(nproc))",
        "--use-chat-template --random-range-ratio 0.8")));
    const Plan plan = soundPlanIn(carried);
    CHECK(commandOf(plan) ==
          R"(vllm serve {{model}} --port {{port}} --async-scheduling --cudagraph-capture-sizes 1 2 4 )"
          R"(--speculative-config {"method": "mtp"} --tensor-parallel-size 4)");
    CHECK(plan.arms.at(0).env == NamedTexts{{"VLLM_USE_X", "1"}});
    CHECK(plan.model == "acme/Finch-9B");
    CHECK(plan.lengths == std::vector<Lengths>{{1024, 1024}});
    CHECK(plan.loads == std::vector<Load>{{64, {}}});
    CHECK(plan.api == Api::Chat);
    CHECK(plan.arms.at(0).labels.hardware.empty());
    CHECK_THAT(carried.text, holds("--max-num-seqs, which the script works out") && holds("Concurrency 4, for which") &&
                                 holds("range ratio, 0.8") && holds("acme/engine:v1.2.3") && holds("hardware, h200") &&
                                 !holds("abcdefgh"));
}

TEST_CASE("requests stay a multiple of the concurrency, and a key within a flag keeps its value", "[core]")
{
    const CarriedPlan carried =
        planOfFirstBlock(singleNode(script("", "--attention-config.fast=True", "--num-prompts $((CONC * 10))")));
    CHECK_THAT(carried.text, holds("conc: [4, 64]\nrequests: 10x\n") && holds("--attention-config.fast True"));
    CHECK_THAT(planOfFirstBlock(singleNode(script("", "", "--num-prompts $((CONC + 1))"))).text,
               holds("The number of requests at each concurrency"));
}

TEST_CASE("a recipe's YAML becomes flags, and one with separate workers gives no server to start", "[core]")
{
    const CarriedPlan carried = planOfFirstBlock(checkout({R"(benchmark: {type: sa-bench}
backend:
  type: vllm
  vllm_config:
    aggregated:
      tensor_parallel_size: 2
      enforce-eager: true
      trust-remote-code: false
      cudagraph-capture-sizes: [1, 2]
      compilation-config: {level: 3, pass_config: {fuse: true, name: a}}
)"}));
    CHECK(
        commandOf(soundPlanIn(carried)) ==
        R"(vllm serve {{model}} --port {{port}} --compilation-config { "level": 3, "pass_config": { "fuse": true, "name": "a" } } )"
        "--cudagraph-capture-sizes 1 2 --enforce-eager --tensor-parallel-size 2");

    const CarriedPlan split = planOfFirstBlock(checkout({recipe()}));
    CHECK_THAT(split.text, holds("separate prefill and decode workers"));
    CHECK_THAT(readPlan(split.text, "plan.yaml").problems.at(0).message, holds("serve needs the command"));
}

TEST_CASE("a result gives what it records, and its text stays text", "[core]")
{
    const CarriedPlan row = planFor(
        pointOf(aggregateRow({{"conc", "16"}, {"spec_decoding", str("mtp")}, {"image", str("a\\nstop: touch x")}})));
    const Plan plan = soundPlanIn(row);
    CHECK(commandOf(plan) == "vllm serve {{model}} --port {{port}} --tensor-parallel-size 4 --enable-expert-parallel");
    CHECK(plan.loads == std::vector<Load>{{16, {}}});
    CHECK(plan.stop.empty());
    CHECK_THAT(row.text, holds("flags, which the result does not record") && holds("Speculation, mtp"));

    // It names no engine, which must not turn into the simulator.
    const CarriedPlan bare = planFor(pointOf(vllmResult({{"backend", str("openai")}})));
    CHECK_THAT(bare.text, holds("isl: 1000, osl: 200") && holds("conc: [8]") && holds("requests: 100"));
    CHECK_FALSE(readPlan(bare.text, "plan.yaml").problems.empty());
}

} // namespace sweepscope::test
