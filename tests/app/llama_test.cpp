#include "tests/support/catch.h"
#include "tests/support/plan_runner.h"

#include <QRegularExpression>

#include <fmt/format.h>

#include <span>

namespace sweepscope::test {

TEST_CASE("against llama.cpp, base and draft pass the gate and are measured in its own token counts", "[llama]")
{
    const std::string server = qEnvironmentVariable("SWEEPSCOPE_LLAMA_SERVER").toStdString();
    const std::string models = qEnvironmentVariable("SWEEPSCOPE_TEST_MODELS").toStdString();
    if (server.empty() || models.empty()) {
        WARN("Skipped: there is no llama.cpp");
        return;
    }
    const std::string api = GENERATE("chat", "completions");
    const PlanFolder plan(fmt::format(R"(model: tiny
hardware: cpu
serve: "'{0}' -m '{1}/tiny.gguf' --port {{{{port}}}} --offline --no-ui -t 1 -np 4 -c 8192 --cache-ram 0"
arms:
  base: {{}}
  draft: {{append: "-md '{1}/draft.gguf' --spec-type draft-simple --spec-draft-n-max 4 --spec-draft-p-min 0"}}
workload: {{isl: 128, osl: 48, api: {2}}}
conc: [1, 4]
requests: 12
warmup: 0
)",
                                      server, models, api));
    const Run done = plan.start();
    CAPTURE(done.err);
    REQUIRE(done.status == 0);
    CHECK_THAT(done.err, holds("the gate passed for draft"));
    REQUIRE(plan.points().size() == 4);
    for (const QJsonValue& point : plan.points()) {
        CHECK(point["framework"] == "llama.cpp");
        CHECK(point["completed"] == 12);
        CHECK(point["mean_input_tokens"] == 128);
        CHECK(point["mean_output_tokens"] == 48);
        CHECK(point["cache_hit_rate"] == 0);
    }

    // Its log is an account of each request that does not pass through our client.
    const QString log = QString::fromStdString(plan.read("out/sweepscope-logs/draft.log"));
    CHECK(log.count(QRegularExpression(R"(prompt eval time = +[\d.]+ ms / +128 tokens)")) == 24);
    CHECK(log.count(QRegularExpression(R"(  eval time = +[\d.]+ ms / +48 tokens)")) == 24);
    std::vector<std::pair<double, double>> drafts;
    for (const auto& match : QRegularExpression(R"((\d+) accepted / +(\d+) generated)").globalMatch(log)) {
        drafts.emplace_back(match.captured(1).toDouble(), match.captured(2).toDouble());
    }
    REQUIRE(drafts.size() >= 24);
    double accepted = 0;
    double drafted = 0;
    for (const auto& [ownAccepted, ownDrafted] : std::span(drafts).last(12)) {
        accepted += ownAccepted;
        drafted += ownDrafted;
    }
    const QJsonValue arms = run({"arms", plan.path("out"), "--format", "json"}).json()["arms"];
    REQUIRE(arms.toArray().size() == 4);
    CHECK(arms[2]["acceptance_length"].isUndefined());
    CHECK(arms[3]["acceptance_rate"].toDouble() == about(accepted / drafted));
    CHECK(arms[3]["acceptance_length"].toDouble() > 1.5);
    CHECK(arms[3]["draft_depth"] == 4);
    CHECK(arms[3]["speedup"].toDouble() ==
          about(arms[3]["output_tput"].toDouble() / arms[2]["output_tput"].toDouble()));
}

TEST_CASE("against llama.cpp, a search stops near the number of its slots", "[llama]")
{
    const std::string server = qEnvironmentVariable("SWEEPSCOPE_LLAMA_SERVER").toStdString();
    const std::string models = qEnvironmentVariable("SWEEPSCOPE_TEST_MODELS").toStdString();
    if (server.empty() || models.empty()) {
        return;
    }
    // A request that waits for a slot waits about as long as another takes, however fast this machine is.
    const std::string common = fmt::format(R"(model: tiny
serve: "'{0}' -m '{1}/tiny.gguf' --port {{{{port}}}} --offline --no-ui -t 1 -np 4 -c 8192 --cache-ram 0"
workload: {{isl: 16, osl: 256}}
requests: 4x
)",
                                           server, models);
    const PlanFolder full(common + "conc: 4\n");
    REQUIRE(full.start().status == 0);
    const PlanFolder plan(common + fmt::format("search: {{conc: [1, 32], slo: {{ttft_p90_ms: {}}}}}\n",
                                               full.points().at(0)["e2e_p50_ms"].toDouble() / 3));
    const Run done = plan.start({"--format", "json"});
    CAPTURE(done.err);
    CHECK(done.json()["searches"][0]["outcome"] == "found");
    CHECK(done.json()["searches"][0]["highest"] == 4);
}

} // namespace sweepscope::test
