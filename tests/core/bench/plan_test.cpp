#include "core/bench/plan/placeholders.h"
#include "core/bench/plan/plan_editing.h"
#include "core/bench/plan/plan_reader.h"
#include "core/bench/plan/secrets.h"
#include "core/bench/runner/schedule.h"
#include "core/support/shell/text.h"
#include "core/support/text.h"
#include "tests/support/catch.h"

#include <algorithm>
#include <random>

namespace sweepscope::test {
namespace {

/// `more` starts at line 4.
PlanReading planWith(const std::string& more)
{
    return readPlan("model: tiny\nworkload: {isl: 512, osl: 64}\nconc: [1, 4]\n" + more, "plan.yaml");
}

std::string errorsOf(const PlanReading& reading)
{
    std::vector<std::string> errors;
    std::ranges::transform(reading.problems, std::back_inserter(errors),
                           [](const Problem& problem) { return describe(problem); });
    for (const Finding& finding : reading.lint.findings) {
        if (finding.severity == Severity::Error) {
            errors.emplace_back(finding.rule);
        }
    }
    return join(errors, "\n");
}

} // namespace

TEST_CASE("arms inherit the plan, and their speculation follows from their flags", "[core]")
{
    const PlanReading reading = readPlan(R"(model: tiny
serve: |
  docker run --rm -p {{ port }}:8000 img \
    vllm serve {{model}} --chat-template '{{ a.b }}'   # a comment
env: {A: 1, B: 2}
dp-rank-roundrobin: 8
arms:
  base: {dp-rank-roundrobin: 0}
  MTP 3:
    append: --speculative-config '{"method":"mtp"}'
    env: {B: 3}
workload: {isl: [128, 1k], osl: 64, api: completions}
conc: [1, 8]
requests: 3x
repeats: 2
)",
                                         "dir/ab.yaml");
    CHECK(errorsOf(reading).empty());
    const Plan& plan = reading.plan;
    const PlanArm& draft = plan.arms.at(1);
    CHECK(plan.name == "ab");
    CHECK(filledIn(draft.serve, {{"port", "{{model}}"}, {"model", "a b"}}) ==
          CommandLine{"docker", "run", "--rm", "-p", "{{model}}:8000", "img", "vllm", "serve", "a b", "--chat-template",
                      "{{ a.b }}", "--speculative-config", R"({"method":"mtp"})"});
    CHECK(draft.env == NamedTexts{{"A", "1"}, {"B", "3"}});
    CHECK(std::tuple(draft.labels.framework, draft.labels.spec, draft.ranks) == std::tuple("vllm", "mtp", 8));
    CHECK(plan.arms.at(0).labels.spec == "none");
    CHECK_FALSE(plan.arms.at(0).ranks);

    PreparedRun run;
    run.plan = plan;
    const std::vector<PlannedPoint> points = scheduleOf(run, {}).due;
    REQUIRE(points.size() == 16);
    CHECK(points.at(7).name() == "base_1024x64_c0008_r2");
    CHECK(points.at(7).requests == 24);
    CHECK(points.back().name().starts_with("arm-mtp-3-"));
}

TEST_CASE("a plan without a server is simulated, whatever it calls itself, and a known engine gets its port", "[core]")
{
    const PlanArm simulated = planWith("framework: vllm").plan.arms.at(0);
    CHECK(simulated.serve == CommandLine{"sweepscope", "simulate", "--port", "{{port}}"});
    CHECK(simulated.labels.framework == "simulated");
    CHECK(planWith("serve: python3 -m sglang.launch_server").plan.arms.at(0).serve.back() == "{{port}}");
    CHECK(planWith("serve: ./mine --port=9000").plan.arms.at(0).fixedPort == 9000);
    CHECK(planWith("serve: ./mine {{port}}").plan.arms.at(0).labels.spec.empty());
    CHECK(planWith("endpoint: http://127.0.0.1:1/v1/").plan.endpoint == "http://127.0.0.1:1");
}

TEST_CASE("a mistake in a plan is named with its line", "[core]")
{
    const auto [more, error] = GENERATE(table<std::string, std::string>({
        {"repeat: 3", "plan.yaml:4: unknown key 'repeat' in the plan; did you mean 'repeats'?"},
        {"arms:\n  a: {apend: x}", "plan.yaml:5: unknown key 'apend' in the arm a; did you mean 'append'?"},
        {"gate: {zzz: 1}", "it takes prompts, max-tokens, reference"},
        {"endpoint: {url: 'http://h', api-key: abc}", "never written in a plan"},
        {"headers: {Authorization: Bearer abc}", "never written in a plan"},
        {"headers: {X-A: \"b\\r\\nX-C: d\"}", "its value one line"},
        {"api-key-env: sk-abc", "not its value"},
        {"endpoint: http://me:pw@h", "no password"},
        {"endpoint: file:///etc", "starts with http"},
        {"endpoint: http://h\nserve: x {{port}}", "plan.yaml:5: serve and endpoint exclude each other"},
        {"endpoint: http://h\narms: {a: {}, b: {append: x}}", "arms-with-endpoint"},
        {"arms: {a: {}, b: {}}", "identical-arms"},
        {"serve: vllm serve m --x=1\narms: {a: {}, b: {append: --x 1, spec: mtp}}", "identical-arms"},
        {"dp-rank-roundrobin: 2\narms: {a: {}, b: {dp-rank-roundrobin: 2}}", "identical-arms"},
        {"serve: vllm serve m --max-model-len 575", "context-too-short"},
        {"serve: llama-server -c 2048 -np 4", "context-too-short"},
        {"arms: {a: {}, b: {append: --max-model-len 100}}", "context-too-short"},
        {"serve: srun vllm serve m", "where the server's port goes"},
        {"serve: x {{prot}}", "no placeholder {{prot}}"},
        {"serve: x {{port}} > log", "without a shell"},
        {"serve: A=1 x {{port}}", "variables go under env"},
        {"serve: x {{port}} 'a", "never closed"},
        {"search: {conc: [1, 8], slo: {ttft_p90_ms: 9}}", "plan.yaml:3: conc and search exclude each other"},
        {"search: {conc: [8, 1], slo: {ttft_p90_ms: 9}}", "the lowest and the highest of either conc or rate"},
        {"search: {conc: [1, 8], rate: [1, 2], slo: {ttft_p90_ms: 9}}", "either conc or rate"},
        {"search: {conc: [1, 8]}", "a search needs limits"},
        {"search: {conc: [1, 8], slo: {ttft_p90: 9}}", "the nearest is ttft_p90_ms"},
        {"search: {conc: [1, 8], slo: {output_tput: 9}}", "does not get worse as the load rises"},
        {"max-repeats: 9", "max-repeats needs two arms"},
        {"arms: {a: {}, b: {append: --seed 1}}\nmax-repeats: 4\nrepeats: 5", "plan.yaml:6: with max-repeats"},
        {"requests: 0", "plan.yaml:4: requests should be a whole number from 1"},
        {"warmup: 1.5", "whole number"},
        {"rate: [.nan]", "rate should be a number"},
        {"repeats: [1]", "one value"},
        {"arrival: constant", "needs a rate"},
        {"workload: {replay: r, isl: 1}", "isl and replay exclude each other"},
        {"workload: {isl: 1, osl: 1, api: grpc}", "chat or completions"},
        {"client: bench {{url}}", "client needs {{conc}}"},
        {"client: bench {{conc}}\ndp-rank-roundrobin: 2", "the built-in client's"},
        {"conc:", "needs conc"},
        {"arms: [a, b]", "arms should be a mapping"},
        {"serve: [", "plan.yaml:"},
    }));
    CHECK_THAT(errorsOf(planWith(more)), holds(error));
}

TEST_CASE("sound plans raise no alarm", "[core]")
{
    const std::string more = GENERATE(
        "serve: vllm serve m --max-model-len 576", "serve: llama-server -c 2100 -np 4", "serve: llama-server -c 1024",
        "serve: llama-server --ctx-size 1024 --parallel 4 --kv-unified", "serve: llama-server -c 0 -np 4",
        "arms: {a: {}, b: {dp-rank-roundrobin: 2}}", "arms: {a: {}, b: {headers: {X-Mode: fast}}}",
        "arms: {a: {append: --sizes 1 2}, b: {append: --sizes 1 4}}",
        "arms: {a: {serve: 'docker run -p {{port}}:80 i:1 vllm serve m'}, b: {serve: 'docker run -p {{port}}:80 i:2 "
        "vllm serve m'}}",
        "serve: sh -c 'x {{port}} | tee log'", "x-shared: &env {A: 1}\nenv: *env");
    CAPTURE(more);
    CHECK(errorsOf(planWith(more)).empty());
}

TEST_CASE("the secrets of a plan are found in variables, headers and flags", "[core]")
{
    const Plan plan = planWith("serve: x {{port}} --api-key flag-secret --hf-token=joined-secret --max-token 8\n"
                               "env: {HF_TOKEN: env-secret, MODE: visible}\nheaders: {X-Api-Key: header-secret}")
                          .plan;
    CHECK(Secrets(plan, "k3y", {{"WANDB_API_KEY", "inherited"}})
              .hiddenIn("inherited flag-secret joined-secret env-secret header-secret k3y visible 8") ==
          "(hidden) (hidden) (hidden) (hidden) (hidden) (hidden) visible 8");
}

TEST_CASE("the line that is shown splits into the arguments that are run", "[core]")
{
    std::mt19937 random(2); // NOLINT(bugprone-random-generator-seed): a failure must repeat.
    constexpr std::array pieces{"a", " ", "'", "\"", "\\", "#", "$x", "{{port}}", "é", "\n", "="};
    for (int round = 0; round < 200; ++round) {
        CommandLine command(1 + random() % 3);
        for (std::string& word : command) {
            for (auto length = random() % 4; length > 0; --length) {
                word += pieces.at(random() % pieces.size());
            }
        }
        REQUIRE(shell::splitArguments(shell::quotedLine(command)) == command);
    }
}

TEST_CASE("a form's edit changes its own key and leaves the rest of the text", "[core]")
{
    const std::string plan =
        "# Why\nserve: |\n  x \\\n  --y # z\n\n# Lengths\nworkload:\n  isl:\n  - 1\n  osl: 2\nconc: [1]";
    const PlanField serve{{}, "serve"};
    const PlanField isl{"workload", "isl", PlanField::Shape::List};
    CHECK(fieldOf(plan, serve) == "x --y");
    CHECK(withField(plan, isl, "128, 1k,") ==
          "# Why\nserve: |\n  x \\\n  --y # z\n\n# Lengths\nworkload: {isl: [128, 1k], osl: 2}\nconc: [1]");
    CHECK(withField(plan, serve, "") == "# Why\n\n# Lengths\nworkload:\n  isl:\n  - 1\n  osl: 2\nconc: [1]");
    CHECK(withField(plan, {{}, "name"}, "n") == plan + "\nname: n\n");
    CHECK(withField("{conc: [1], name: a}", {{}, "name"}, "b") == "conc: [1]\nname: b\n");
    for (const std::string typed : {"a: b # c", "{{port}}", "null", "'", "- x", "*é"}) {
        CHECK(fieldOf(withField(plan, serve, typed), serve) == typed);
    }
    CHECK_FALSE(fieldOf("a: [", serve));
    CHECK(withField("a: [", serve, "x") == "a: [");
}

} // namespace sweepscope::test
