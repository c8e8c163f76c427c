#include "core/bench/loadgen/measurement.h"
#include "core/bench/loadgen/request_style.h"
#include "core/bench/loadgen/server_facts.h"
#include "core/bench/simulator/server.h"
#include "core/support/numbers.h"
#include "tests/support/catch.h"
#include "tests/support/server_fixtures.h"

#include <future>

namespace sweepscope::test {
namespace {

using simulate::Batcher;
using simulate::EngineOptions;

struct Timeline {
    std::map<std::uint64_t, double> firstTokens;
    double end = 0;
    simulate::Counters counters;
};

Timeline serveAtOnce(const EngineOptions& options, std::uint64_t requests, int outputTokens = 100)
{
    Batcher batcher(options);
    for (std::uint64_t id = 0; id < requests; ++id) {
        batcher.add(id, 16, outputTokens);
    }
    Timeline timeline;
    while (!batcher.isIdle()) {
        const Batcher::Step step = batcher.step();
        timeline.end += step.seconds;
        for (const Batcher::Output& output : step.outputs) {
            timeline.firstTokens.try_emplace(output.sequence, timeline.end);
        }
    }
    timeline.counters = batcher.counters();
    return timeline;
}

class Simulator {
public:
    explicit Simulator(const EngineOptions& options)
        : m_thread([this, options] {
              if (!simulate::serve(options, 0, [this](int port) { m_port.set_value(port); }, m_stop)) {
                  m_port.set_value(0);
              }
          }),
          m_endpoint{"http://127.0.0.1:" + std::to_string(m_port.get_future().get())}
    {
    }
    ~Simulator() { m_stop.cancel(); }
    Simulator(const Simulator&) = delete;
    Simulator& operator=(const Simulator&) = delete;

    const Endpoint& endpoint() const { return m_endpoint; }

    LoadOrder order(std::size_t requests, int tokens, Api api = Api::Chat) const
    {
        return {m_endpoint,
                requests,
                [=](std::size_t /*index*/) { return RequestStyle{"m", api}.requestFor("one two three", tokens); },
                {static_cast<int>(requests), {}}};
    }

private:
    Progress m_stop;
    std::promise<int> m_port;
    std::jthread m_thread;
    Endpoint m_endpoint;
};

} // namespace

TEST_CASE("the simulated engine batches, queues beyond its batch, and speculates at the set acceptance", "[core]")
{
    const Timeline alone = serveAtOnce({}, 1);
    const Timeline batched = serveAtOnce({}, 16);
    CHECK(batched.end > alone.end);
    CHECK(batched.end < 2 * alone.end);
    CHECK(batched.counters.generatedTokens == 1600);

    const Timeline queued = serveAtOnce({.maxNumSeqs = 8}, 16);
    CHECK(queued.firstTokens.at(7) < 0.05 * queued.end);
    CHECK(queued.firstTokens.at(8) > 0.5 * queued.end);

    const Timeline drafting = serveAtOnce({.numSpeculativeTokens = 3, .acceptance = 0.5}, 1, 20'000);
    CHECK(nearlyEqual(static_cast<double>(drafting.counters.acceptedTokens) /
                          static_cast<double>(drafting.counters.drafts),
                      0.5 + 0.25 + 0.125, 0.05));
    CHECK(drafting.counters.generatedTokens == 20'000);
    CHECK(drafting.end < 200 * alone.end);
}

TEST_CASE("the simulator speaks both APIs, says what it is, and refuses what an engine would", "[run]")
{
    const Simulator simulator({.maxModelLen = 100, .dataParallelSize = 2, .speed = 100});
    Progress progress;
    const auto post = [&](const std::string& body) {
        return exchange(simulator.endpoint(), "/v1/completions", body, Seconds(10), progress).value();
    };
    const ServerFacts facts = factsOf(simulator.endpoint(), progress);
    CHECK(facts.framework == "simulated");
    CHECK(facts.context == 100);

    const Reply text = generateLoad(simulator.order(1, 5, Api::Completions), progress).replies.at(0);
    CHECK(std::tuple(text.error, text.inputTokens, text.outputTokens) == std::tuple("", 3, 5));
    CHECK(generateLoad(simulator.order(1, 5), progress).replies.at(0).inputTokens == 7);
    CHECK_THAT(post(R"({"prompt": "a", "max_tokens": 2})").body, holds(R"("completion_tokens":2)") && !holds("data:"));
    CHECK_THAT(generateLoad(simulator.order(1, 200), progress).replies.at(0).error,
               holds("HTTP 400") && holds("holds 100 tokens"));
    for (const char* body : {"{", "[]", "{}", R"({"prompt": "a", "max_tokens": -1})"}) {
        CHECK(post(body).status == 400);
    }
    LoadOrder pinned = simulator.order(3, 2);
    pinned.ranks = 3;
    const LoadResult result = generateLoad(pinned, progress);
    CHECK(result.replies.at(1).ok());
    CHECK_THAT(result.replies.at(2).error, holds("out of range"));
}

TEST_CASE("pinning evens out the simulator's ranks, and a client that hangs up frees its place", "[run]")
{
    const Simulator simulator({.dataParallelSize = 4, .speed = 4});
    Progress progress;
    const auto valuesOf = [&](std::string_view name) {
        const Scrape scrape = scrapeOf(simulator.endpoint(), "", progress);
        std::vector<double> values;
        for (const auto& [labels, value] : scrape[name]) {
            values.push_back(value);
        }
        return values;
    };
    LoadOrder order = simulator.order(100, 2);
    order.ranks = 4;
    generateLoad(order, progress);
    CHECK(valuesOf("vllm:generation_tokens_total") == std::vector<double>(4, 50));
    generateLoad(simulator.order(100, 2), progress);
    const std::vector<double> balanced = valuesOf("vllm:generation_tokens_total");
    CHECK(balanced.front() > balanced.back() + 30);

    Progress impatient;
    const std::jthread hangUp([&impatient] {
        pauseMs(200);
        impatient.cancel();
    });
    generateLoad(simulator.order(20, 30'000), impatient);
    for (int tries = 0; tries < 100 && valuesOf("vllm:num_requests_running") != std::vector<double>(4, 0); ++tries) {
        pauseMs(20);
    }
    CHECK(valuesOf("vllm:num_requests_running") == std::vector<double>(4, 0));
}

} // namespace sweepscope::test
