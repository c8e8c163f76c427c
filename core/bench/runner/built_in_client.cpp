#include "core/bench/runner/built_in_client.h"

#include "core/bench/loadgen/calibration.h"
#include "core/bench/loadgen/replay.h"
#include "core/bench/loadgen/speculation.h"
#include "core/support/digest.h"
#include "core/support/lists.h"
#include "core/support/numbers.h"
#include "core/support/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace sweepscope {
namespace {

/// For warming up where the point has no lengths. Rows of a replay would warm the prefix cache too.
constexpr Lengths warmUpLengths{32, 16};

} // namespace

BuiltInClient::BuiltInClient(const PreparedRun& run, const PlanArm& arm, Endpoint endpoint, int seed,
                             Progress& progress)
    : m_run(run),
      m_arm(arm),
      m_seed(seed),
      m_progress(progress),
      m_order{std::move(endpoint), 0, {}},
      m_facts(factsOf(m_order.endpoint, progress)),
      m_style{run.plan.model, run.plan.api, run.plan.ignoresEos, m_facts.framework == llamaFramework},
      m_mayHaveCachedReplay(arm.serve.empty())
{
    m_order.ranks = arm.ranks;
    m_order.timeouts = run.plan.timeouts;
    m_order.arrival = run.plan.arrival;
    // A server that we started serves what the plan means, whatever it calls it.
    if (!arm.serve.empty() && m_facts.models.size() == 1) {
        m_style.model = m_facts.models.front();
    }
}

std::uint64_t BuiltInClient::seedOf(const PlannedPoint& point, std::string_view use) const
{
    const PlanArm anyArm;
    PlannedPoint anywhere = point;
    anywhere.arm = &anyArm;
    Digest digest;
    digest.add(fmt::format("{} {} {}", m_seed, anywhere.name(), use));
    return digest.value();
}

std::vector<Reply> BuiltInClient::askGate()
{
    const GateQuestions& questions = m_run.gateQuestions;
    // What a model writes past its end is noise, in which sound servers differ.
    const RequestStyle style{m_style.model, questions.api, false, m_style.refusesCache};
    LoadOrder order = m_order;
    order.requests = questions.prompts.size();
    order.request = [&](std::size_t index) { return style.requestFor(questions.prompts[index], questions.maxTokens); };
    order.text = ReplyReader::Text::Kept;
    return generateLoad(order, m_progress).replies;
}

std::string BuiltInClient::obstacleTo(const PlannedPoint& point) const
{
    const int needed = point.lengths ? point.lengths->isl + point.lengths->osl : 0;
    const int context = m_facts.context.value_or(needed);
    return needed > context
               ? fmt::format("the server's context holds {} tokens, but a request needs {}", context, needed)
               : "";
}

const PromptMaker& BuiltInClient::makerFor(int isl)
{
    if (!m_makers.contains(isl)) {
        // What a tokenizer told holds for any length.
        const bool isKnown = !m_makers.empty() && m_makers.begin()->second.method != PromptMaker::Method::Usage;
        LoadOrder probes = m_order;
        probes.seed = (static_cast<std::uint64_t>(m_seed) << 32U) + static_cast<std::uint64_t>(isl);
        PromptMaker maker = isKnown ? m_makers.begin()->second : calibratePrompts(probes, m_style, isl, m_progress);
        m_makers.emplace(isl, std::move(maker));
    }
    return m_makers.at(isl);
}

LoadOrder BuiltInClient::orderFor(const PlannedPoint& point, std::string_view use, int requests)
{
    LoadOrder order = m_order;
    order.requests = static_cast<std::size_t>(requests);
    order.load = point.load;
    order.seed = seedOf(point, use);
    const Lengths lengths = point.lengths.value_or(warmUpLengths);
    order.request = [style = m_style, lengths, seed = order.seed,
                     maker = point.lengths ? makerFor(lengths.isl) : PromptMaker::uncalibrated()](std::size_t index) {
        return style.requestFor(maker.promptOf(lengths.isl, seed + index), lengths.osl);
    };
    return order;
}

void BuiltInClient::warmUp(const PlannedPoint& point)
{
    if (m_warmedFor && m_warmedFor->hasLoadOf(point)) {
        return;
    }
    m_warmedFor = point;
    LoadOrder order = orderFor(point, "warm-up", m_run.plan.warmup);
    order.load = {point.load.concurrency.value_or(1), {}};
    generateLoad(order, m_progress);
}

Measurement BuiltInClient::measure(const PlannedPoint& point)
{
    LoadOrder order = orderFor(point, "measurement", point.requests);
    const std::vector<Request>& rows = m_run.replay;
    // Someone else's cache is not ours to empty.
    const bool mayHitCache =
        !rows.empty() && (order.requests > rows.size() ||
                          (std::exchange(m_mayHaveCachedReplay, true) &&
                           (m_arm.serve.empty() || !flushPrefixCache(order.endpoint, m_facts.framework, m_progress))));
    if (!rows.empty()) {
        order.request = [&](std::size_t index) { return withModel(rows[index % rows.size()], m_style.model); };
    }
    beginPoint();
    Measurement measurement = measurementOf(generateLoad(order, m_progress), order.requests);
    endPoint(measurement);
    if (point.lengths) {
        measurement.promptMethod = name(makerFor(point.lengths->isl).method);
    }
    if (measurement.failure.empty()) {
        addNotes(point, measurement);
    }
    if (mayHitCache && measurement[Metric::CacheHitRate] != 0) {
        measurement.notes.emplace_back(
            "The server may have seen these requests before, and its prefix cache was not emptied.");
    }
    return measurement;
}

void BuiltInClient::beginPoint()
{
    m_before = scrapeOf(m_order.endpoint, m_facts.framework, m_progress);
}

void BuiltInClient::endPoint(Measurement& measurement)
{
    if (!measurement.failure.empty()) {
        return;
    }
    const Scrape after = scrapeOf(m_order.endpoint, m_facts.framework, m_progress);
    addSpeculation(m_before, after, launchOf(m_arm.serve), measurement);
    noteOtherTraffic(m_before, after, measurement);
    if (!isOneOf(m_arm.labels.spec, {"", "none"}) && !measurement[Metric::AcceptanceLength] &&
        !measurement[Metric::AcceptanceRate]) {
        measurement.notes.emplace_back(
            "The server told of no speculation during this point, so its acceptance is unknown.");
    }
    if (m_facts.models.size() == 1 && m_facts.models.front() != m_style.model) {
        measurement.notes.push_back(
            fmt::format("The server calls its model {}.", shortened(m_facts.models.front(), 200)));
    }
}

void BuiltInClient::addNotes(const PlannedPoint& point, Measurement& measurement) const
{
    // Without the server's words, which may quote a private prompt.
    if (const std::string error = commonestError(measurement.replies); !error.empty()) {
        measurement.notes.push_back(fmt::format("The commonest failure: {}. The point's file has each error in full.",
                                                kindOfError(error.substr(0, error.find(" (and ")))));
    }
    if (!point.lengths) {
        return;
    }
    const auto [isl, osl] = *point.lengths;
    const auto cut = std::ranges::count_if(measurement.replies, [osl = osl](const Reply& reply) {
        return reply.ok() && reply.outputTokens.value_or(osl) < osl;
    });
    if (cut > 0 && m_style.ignoresEos) {
        measurement.notes.push_back(
            fmt::format("{} ended before {} tokens: the context may be full, or ignore_eos unknown to the server.",
                        counted(static_cast<std::size_t>(cut), "reply", "replies"), osl));
    }
    if (const double mean = measurement[Metric::MeanInputTokens].value_or(isl); !nearlyEqual(mean, isl, 0.02)) {
        measurement.notes.push_back(fmt::format(
            "The server counted {} tokens in the mean prompt, where {} were asked for.", readable(mean), isl));
    }
}

} // namespace sweepscope
