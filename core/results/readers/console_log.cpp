#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/console/launch_facts.h"
#include "core/console/transcript.h"
#include "core/results/readers/bench_serving_common.h"
#include "core/results/readers/reader.h"
#include "core/tables/cell.h"

#include <fmt/format.h>

#include <algorithm>

// What the clients of vLLM and SGLang print, in a log or pasted into an issue.
namespace sweepscope {
namespace {

using namespace console;
using Launches = std::vector<const Launch*>;

struct Fault {
    int line = 0;
    std::string message;
};

std::optional<double> scaleOf(const Row& row)
{
    if (row.metric == Metric::AcceptanceRate) {
        return row.unit == "%" ? std::optional(0.01) : std::nullopt;
    }
    if (row.detail != Detail::None || (!latencyOf(row.metric) && row.metric != Metric::Duration)) {
        return 1;
    }
    const auto milliseconds = millisecondsIn(row.unit);
    return milliseconds && row.metric == Metric::Duration ? *milliseconds / 1000 : milliseconds;
}

void applyDetails(const std::map<Detail, double>& details, Point& point)
{
    const auto detail = [&details](Detail which) {
        return details.contains(which) ? std::optional(details.at(which)) : std::nullopt;
    };
    const double completed = point.figures[Metric::Completed].value_or(0);
    for (const auto& [metric, which] : {std::pair(Metric::MeanInputTokens, Detail::InputTokens),
                                        std::pair(Metric::MeanOutputTokens, Detail::OutputTokens)}) {
        if (const auto total = detail(which); total && completed >= 1) {
            point.figures.set(metric, *total / completed, Origin::derived("total tokens / completed"));
        }
    }
    bench_serving::setCacheHits(point, detail(Detail::CachedTokens), detail(Detail::InputTokens));
    bench_serving::setDraftDepth(point, detail(Detail::DraftTokens), detail(Detail::Drafts));
    if (const auto length = detail(Detail::RunningAcceptance); length > 0) {
        point.figures.offer(Metric::AcceptanceLength, length, Origin::recorded("accept length"));
        point.notes.emplace_back(bench_serving::runningAverageNote);
    }
}

tl::expected<Point, Fault> measurementsOf(const Block& block)
{
    Point point;
    std::map<Detail, double> details;
    std::vector<std::string_view> seen;
    for (const auto& [row, line] : block.rows) {
        if (block.isBesideAnother || row.hasSecondValue || isAmong(row.label, seen)) {
            return failure(
                Fault{line, fmt::format("'{}' has two values; put blocks that stand side by side one after the other",
                                        row.label)});
        }
        seen.push_back(row.label);
        const auto value = plainNumber(row.value, DecimalMark::Point);
        const auto scale = scaleOf(row);
        if (row.detail == Detail::Backend) {
            point.offerSetting("backend", row.value);
        } else if (!value && !isBlank(row.value)) {
            return failure(Fault{line, notANumber(row.label, row.value)});
        } else if (value && !scale) {
            point.notes.emplace_back(fmt::format("'{}' was not read: it states no unit.", row.label));
        } else if (value && scale && row.detail == Detail::None) {
            point.figures.offer(row.metric, *value * *scale, Origin::recorded(row.label));
        } else if (value) {
            details[row.detail] = *value;
        }
    }
    if (!block.measuresAnything() && point.figures[Metric::Completed] != 0) {
        return failure(Fault{block.place.line, "this result block ends before its first measurement"});
    }
    for (const Row& row : block.announced) {
        point.figures.offer(row.metric, parseNumber(row.value), Origin::recorded(row.label));
    }
    applyDetails(details, point);
    return point;
}

Launches ofKind(const std::vector<Launch>& launches, Launch::Kind kind)
{
    Launches found;
    for (const Launch& launch : launches) {
        if (launch.kind == kind) {
            found.push_back(&launch);
        }
    }
    return found;
}

/// For each block, the launches of one kind that may be its own. Those before a run of blocks belong to all of them,
/// or in order if there are as many. A report that gives none before its results may give them after.
std::vector<Launches> candidatesByBlock(const Transcript& transcript, Launch::Kind kind)
{
    const std::vector<Block>& blocks = transcript.blocks;
    std::vector<Launches> candidates(blocks.size());
    for (std::size_t first = 0, end = 0; first < blocks.size(); first = end) {
        end = first + 1;
        while (end < blocks.size() && ofKind(blocks[end].launches, kind).empty()) {
            ++end;
        }
        Launches launches = ofKind(blocks[first].launches, kind);
        const bool isPrinted = kind == Launch::Kind::ClientArguments || kind == Launch::Kind::ServerArguments;
        if (launches.empty() && !isPrinted && end - first == blocks.size()) {
            launches = ofKind(transcript.launchesAfterAll, kind);
        }
        const bool isOneDeployment =
            std::ranges::any_of(launches, [](const Launch* launch) { return isDisaggregated(*launch); });
        for (std::size_t i = first; i < end && !launches.empty(); ++i) {
            if (kind == Launch::Kind::ClientArguments) { // Printed anew for every run.
                candidates[first] = {launches.back()};
            } else if (isOneDeployment) {
                candidates[i] = {
                    *std::ranges::find_if(launches, [](const Launch* launch) { return isDisaggregated(*launch); })};
            } else if (launches.size() == end - first) {
                candidates[i] = {launches[i - first]};
            } else { // Of the servers that really started, the last is the one that ran.
                candidates[i] = isPrinted ? Launches{launches.back()} : launches;
            }
        }
    }
    return candidates;
}

void applyLaunch(Launches candidates, Launch::Kind kind, Point& point)
{
    const bool isClient = kind == Launch::Kind::ClientCommand || kind == Launch::Kind::ClientArguments;
    const bool wasOffered = !candidates.empty();
    if (kind == Launch::Kind::ClientCommand) {
        std::erase_if(candidates, [&point](const Launch* launch) { return !fitsResult(*launch, point); });
    }
    if (candidates.size() == 1) {
        (isClient ? applyClient : applyServer)(*candidates.front(), point);
    } else if (wasOffered && (!isClient || !point.labels.has(Label::Dataset))) {
        addOnce(point.notes,
                Symbol(fmt::format("No {} command was taken for this block, as {}.", isClient ? "client" : "launch",
                                   candidates.empty() ? "none fits its figures" : "several may be its own")));
    }
}

/// Blocks under different captions are no repeats, and the two sides of a change are no one curve.
void applyCaption(const Block& block, Point& point)
{
    const std::string name = curveName(block.caption);
    const std::string lower = lowercase(name);
    if (std::ranges::any_of(split(lower, " ()"), [](std::string_view word) {
            return isOneOf(word, {"before", "after", "baseline", "main", "pr", "with", "without"});
        })) {
        point.offerLabel(Label::Arm, name, Origin::nearbyText());
    }
    point.variant = Symbol(name + point.variant.text());
}

} // namespace

void readConsoleLog(FileReading& reading, const Progress& progress)
{
    const Transcript transcript = transcriptOf(reading.text(), progress);
    using enum Launch::Kind;
    // What a program printed comes before what was typed, as the first value stays.
    std::vector<std::pair<Launch::Kind, std::vector<Launches>>> launches;
    for (const Launch::Kind kind : {ClientArguments, ClientCommand, ServerArguments, ServerCommand}) {
        launches.emplace_back(kind, candidatesByBlock(transcript, kind));
    }
    for (std::size_t i = 0; i < transcript.blocks.size(); ++i) {
        const Block& block = transcript.blocks[i];
        auto point = measurementsOf(block);
        if (!point) {
            reading.report(point.error().line, point.error().message, block.isOpen);
            continue;
        }
        // Only SGLang's client prints the backend, and only SGLang serves the one of that name.
        const bool isSglang = !point->settings.empty();
        if (isSglang && isOneOf(point->settings.front().value.text(), {"sglang", "sglang-native"})) {
            point->offerLabel(Label::Framework, "sglang", Origin::recorded("backend"));
        }
        for (const auto& [kind, candidates] : launches) {
            applyLaunch(candidates[i], kind, *point);
        }
        if (transcript.blocks.size() > 1) {
            applyCaption(block, *point);
        }
        if (point->figures[Metric::Completed] == 0 && !block.lastError.empty()) {
            point->fail("no request completed: " + block.lastError);
        }
        if (block.isOpen) {
            point->notes.emplace_back("The text ends before this block's closing rule, so rows may be missing.");
        }
        reading.add(std::move(*point), isSglang ? "sglang-bench-log" : "vllm-bench-log", block.place, PathTells::Load);
    }
}

} // namespace sweepscope
