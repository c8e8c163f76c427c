#include "core/bench/loadgen/speculation.h"

#include "core/support/numbers.h"
#include "core/support/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace sweepscope {
namespace {

/// What some counters gained. Any may be unknown.
struct DraftCounts {
    std::optional<double> drafts;
    std::optional<double> drafted;
    std::optional<double> accepted;
};

/// vLLM's counters, which later builds of llama.cpp have too.
DraftCounts countsAsVllm(const Scrape& before, const Scrape& after, std::string_view engine)
{
    const auto increase = [&](std::string_view what) {
        return after.increaseSince(before, fmt::format("{}:spec_decode_num_{}_total", engine, what));
    };
    return {increase("drafts"), increase("draft_tokens"), increase("accepted_tokens")};
}

/// By position in the draft, where each draft has a first token. Its counters of whole steps give only the rate.
DraftCounts countsOfTrtllm(const Scrape& before, const Scrape& after)
{
    constexpr std::string_view byPosition = "trtllm_spec_decode_drafted_tokens_total";
    if (after[byPosition].empty()) {
        return {std::nullopt, after.increaseSince(before, "trtllm_spec_decode_num_draft_tokens_total"),
                after.increaseSince(before, "trtllm_spec_decode_num_accepted_tokens_total")};
    }
    return {after.increaseSince(before, byPosition, R"(token_position="0")"), after.increaseSince(before, byPosition),
            after.increaseSince(before, "trtllm_spec_decode_accepted_tokens_total")};
}

bool addFromCounts(const DraftCounts& counts, Measurement& measurement)
{
    const double drafts = counts.drafts.value_or(0);
    const double drafted = counts.drafted.value_or(0);
    const std::optional<double> accepted = counts.accepted;
    if (!accepted) {
        return false;
    }
    if (drafts > 0) {
        measurement.figures[Metric::AcceptanceLength] = 1 + *accepted / drafts;
    }
    if (drafted > 0 && *accepted <= drafted) {
        measurement.figures[Metric::AcceptanceRate] = *accepted / drafted;
    }
    if (drafts > 0 && drafted > 0) {
        measurement.figures[Metric::DraftDepth] = std::round(drafted / drafts);
    }
    return drafts > 0;
}

/// The mean over the ranks that have a value: without speculation, or before any, the gauge reads 0.
std::optional<double> gaugeOf(const Scrape& scrape, std::string_view name, Range real)
{
    std::vector<double> values;
    for (const auto& [labels, value] : scrape[name]) {
        if (value > 0 && real.holds(value)) {
            values.push_back(value);
        }
    }
    return values.empty() ? std::nullopt : std::optional(mean(values));
}

bool addFromSglang(const Scrape& before, const Scrape& after, const console::Launch& server, Measurement& measurement)
{
    constexpr std::string_view verifications = "sglang:spec_verify_calls_total";
    const double calls = after.increaseSince(before, verifications).value_or(0);
    const double tokens = after.increaseSince(before, "sglang:generation_tokens_total").value_or(0);
    const bool isCounted = calls > 0 && tokens >= calls;
    // Where there is a counter that was reset or stood still, the gauges are of another time.
    const auto gauge =
        before[verifications].empty() ? gaugeOf(after, "sglang:spec_accept_length", {1, 1000}) : std::nullopt;
    if (!isCounted && !gauge) {
        return false;
    }
    measurement.figures[Metric::AcceptanceLength] = isCounted ? tokens / calls : gauge.value_or(1);
    const auto rate = gaugeOf(after, "sglang:spec_accept_rate", {0, 1});
    if (rate) {
        measurement.figures[Metric::AcceptanceRate] = *rate;
    }
    if (const auto steps = parseNumber(server.first({"speculative_num_steps"}))) {
        measurement.figures[Metric::DraftDepth] = *steps;
    }
    if (rate || !isCounted) {
        measurement.notes.push_back(
            fmt::format("Acceptance{} is from SGLang's gauge of its latest steps, not of the whole point.",
                        isCounted ? " rate" : ""));
    }
    return true;
}

/// llama.cpp leaves the counts out of a reply for which it drafted nothing.
void addFromReplies(const console::Launch& server, Measurement& measurement)
{
    double drafted = 0;
    double accepted = 0;
    for (const Reply& reply : measurement.replies) {
        drafted += reply.ok() ? reply.draftTokens.value_or(0) : 0;
        accepted += reply.ok() ? reply.acceptedDraftTokens.value_or(0) : 0;
    }
    const double steps = totalOf(measurement.replies, &Reply::outputTokens).value_or(0) - accepted;
    if (drafted == 0 || accepted > drafted || steps <= 0) {
        return;
    }
    measurement.figures[Metric::AcceptanceLength] = (steps + accepted) / steps;
    measurement.figures[Metric::AcceptanceRate] = accepted / drafted;
    // A draft model drafts at each step but a request's first; n-grams only where one matches.
    const double drafts = steps - measurement[Metric::Completed].value_or(0);
    if (speculationOf(server).starts_with("draft") && drafts > 0) {
        measurement.figures[Metric::DraftDepth] = std::round(drafted / drafts);
    }
}

} // namespace

void addSpeculation(const Scrape& before, const Scrape& after, const console::Launch& server, Measurement& measurement)
{
    if (!addFromCounts(countsAsVllm(before, after, "vllm"), measurement) &&
        !addFromCounts(countsAsVllm(before, after, "llamacpp"), measurement) &&
        !addFromCounts(countsOfTrtllm(before, after), measurement) &&
        !addFromSglang(before, after, server, measurement)) {
        addFromReplies(server, measurement);
    }
}

void noteOtherTraffic(const Scrape& before, const Scrape& after, Measurement& measurement)
{
    const auto own = totalOf(measurement.replies, &Reply::outputTokens);
    if (!own || measurement.replies.empty() || !std::ranges::all_of(measurement.replies, &Reply::ok)) {
        return;
    }
    for (const std::string_view counter : {"vllm:generation_tokens_total", "sglang:generation_tokens_total",
                                           "llamacpp:tokens_predicted_total", "trtllm_generation_tokens_total"}) {
        if (const double all = after.increaseSince(before, counter).value_or(0); all > 1.25 * *own + 100) {
            measurement.notes.push_back(fmt::format(
                "The server wrote {} tokens during this point, and only {} for it: others may have been using it.",
                readable(all), readable(*own)));
        }
    }
}

} // namespace sweepscope
