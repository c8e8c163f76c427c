#include "core/bench/loadgen/speculation.h"
#include "tests/support/catch.h"

#include <fmt/format.h>

namespace sweepscope::test {
namespace {

/// For two engines, the second with twice the counts.
std::string vllmCounters(int drafts, int drafted, int accepted)
{
    std::string text = "# HELP vllm:spec_decode_num_drafts_total Drafts {so far} 9\n";
    for (const int engine : {1, 2}) {
        const std::string labels = fmt::format(R"({{engine="{}",model_name="a}} b"}})", engine);
        text += fmt::format(
            "vllm:spec_decode_num_drafts_total{0} {1:e}\r\nvllm:spec_decode_num_draft_tokens_total{0} {2} 1700000000\n"
            "vllm:spec_decode_num_accepted_tokens_total{0} {3}.0\n"
            "vllm:spec_decode_num_accepted_tokens_per_pos_total{0} 999\n",
            labels, 1.0 * engine * drafts, engine * drafted, engine * accepted);
    }
    return text;
}

Measurement between(const std::string& before, const std::string& after, const CommandLine& server = {},
                    Measurement measurement = {})
{
    addSpeculation(Scrape(before), Scrape(after), launchOf(server), measurement);
    return measurement;
}

} // namespace

TEST_CASE("vLLM's acceptance is from what its counters gained, over all engines", "[core]")
{
    const Measurement measurement = between(vllmCounters(50, 200, 199), vllmCounters(150, 600, 349));
    CHECK(orNan(measurement[Metric::AcceptanceLength]) == about(2.5));
    CHECK(orNan(measurement[Metric::AcceptanceRate]) == about(0.375));
    CHECK(measurement[Metric::DraftDepth] == 4);
    CHECK(between(vllmCounters(0, 0, 0), vllmCounters(10, 40, 0))[Metric::AcceptanceRate] == 0);
}

TEST_CASE("a gauge of 0, a missing series, an idle counter or a reset is unknown", "[core]")
{
    const std::string counters = vllmCounters(50, 200, 100);
    const std::string idleGauges = "sglang:spec_accept_length{tp_rank=\"0\"} 0.0\nsglang:spec_accept_rate 0.0\n";
    const auto [before, after] = GENERATE_COPY(table<std::string, std::string>({
        {idleGauges, idleGauges},
        {"", "sglang:spec_accept_length NaN\n"},
        {"", counters},
        {counters, "<html>Not Found</html>"},
        {counters, counters},
        {counters, vllmCounters(10, 40, 20)},
        {counters + "process_start_time_seconds 1\n", vllmCounters(90, 360, 150) + "process_start_time_seconds 2\n"},
        {"sglang:spec_verify_calls_total 90\nsglang:generation_tokens_total 200\n",
         "sglang:spec_verify_calls_total 10\nsglang:generation_tokens_total 30\nsglang:spec_accept_length 3\n"},
    }));
    CHECK(between(before, after).figures.empty());
}

TEST_CASE("SGLang's counters come before its gauges, which are neither summed nor subtracted", "[core]")
{
    const std::string gauges = "sglang:spec_accept_length{dp=\"0\"} 3\nsglang:spec_accept_length{dp=\"1\"} 2\n"
                               "sglang:spec_accept_length{dp=\"2\"} 0.0\nsglang:spec_accept_rate 0.5\n";
    const Measurement gauged = between(gauges, gauges, {"sglang", "serve", "--speculative-num-steps", "3"});
    CHECK(gauged[Metric::AcceptanceLength] == 2.5);
    CHECK(gauged[Metric::AcceptanceRate] == 0.5);
    CHECK(gauged[Metric::DraftDepth] == 3);
    CHECK_THAT(gauged.notes.at(0), holds("not of the whole point"));
    CHECK(
        between(
            "sglang:spec_verify_calls_total 10\nsglang:generation_tokens_total 50\n",
            gauges +
                "sglang:spec_verify_calls_total 110\nsglang:generation_tokens_total 450\n")[Metric::AcceptanceLength] ==
        4);
}

TEST_CASE("TensorRT-LLM's drafts are counted by their first position, also where the counters are new", "[core]")
{
    const std::string idle = "process_start_time_seconds 1\n";
    const std::string byStep =
        "trtllm_spec_decode_num_draft_tokens_total 80\ntrtllm_spec_decode_num_accepted_tokens_total 8\n";
    std::string byPosition;
    for (const auto& [position, accepted] : {std::pair(0, 90), std::pair(1, 50), std::pair(10, 10)}) {
        byPosition +=
            fmt::format("trtllm_spec_decode_drafted_tokens_total{{model_name=\"m\",token_position=\"{0}\"}} 100.0\n"
                        "trtllm_spec_decode_accepted_tokens_total{{model_name=\"m\",token_position=\"{0}\"}} {1}\n",
                        position, accepted);
    }
    CHECK(between(idle, idle + byStep + byPosition).figures == std::map<Metric, double>{{Metric::AcceptanceLength, 2.5},
                                                                                        {Metric::AcceptanceRate, 0.5},
                                                                                        {Metric::DraftDepth, 3}});
    CHECK(between(idle, idle + byStep).figures == std::map<Metric, double>{{Metric::AcceptanceRate, 0.1}});
}

TEST_CASE("llama.cpp's acceptance is from its replies, and other traffic is noticed", "[core]")
{
    Measurement replies;
    Reply& reply = replies.replies.emplace_back();
    reply.outputTokens = 64;
    reply.draftTokens = 60;
    reply.acceptedDraftTokens = 48;
    replies.figures[Metric::Completed] = 1;
    const Measurement drafted = between("", "", {"llama-server", "-md", "draft.gguf"}, replies);
    CHECK(drafted[Metric::AcceptanceLength] == 4);
    CHECK(orNan(drafted[Metric::AcceptanceRate]) == about(0.8));
    CHECK(drafted[Metric::DraftDepth] == 4);
    CHECK_FALSE(between("", "", {"llama-server", "--spec-type", "ngram-simple"}, replies)[Metric::DraftDepth]);

    const Scrape before("vllm:generation_tokens_total 100");
    noteOtherTraffic(before, Scrape("vllm:generation_tokens_total 164"), replies);
    CHECK(replies.notes.empty());
    noteOtherTraffic(before, Scrape("vllm:generation_tokens_total 1100"), replies);
    CHECK_THAT(replies.notes.at(0), holds("wrote 1,000 tokens"));
}

} // namespace sweepscope::test
