#include "core/analysis/measured_power.h"

#include "core/analysis/file_places.h"
#include "core/support/text.h"

#include <fmt/format.h>

#include <cmath>
#include <ranges>
#include <set>

namespace sweepscope {
namespace {

/// InferenceX's own limit, in seconds.
constexpr double longestGap = 3;
/// A second's doubt about the window is then 3% of it at most.
constexpr double shortestRoughRun = 30;

using Samples = std::vector<PowerSample>;

/// By time, without what could not be read, and with the samples of one moment as their mean.
void tidy(Samples& samples)
{
    std::erase_if(samples, [](const PowerSample& sample) { return std::isnan(sample.watts); });
    std::ranges::stable_sort(samples, {}, &PowerSample::time);
    Samples kept;
    double count = 0;
    for (const PowerSample& sample : samples) {
        if (kept.empty() || kept.back().time != sample.time) {
            kept.push_back(sample);
            count = 1;
        } else {
            kept.back().watts += (sample.watts - kept.back().watts) / ++count;
        }
    }
    samples = std::move(kept);
}

/// nvidia-smi stamps the GPUs of one pass within milliseconds of each other.
bool mixesGpus(const PowerLog& log)
{
    const auto areOfOnePass = [](const PowerSample& a, const PowerSample& b) {
        return std::abs(b.time - a.time) < 0.045;
    };
    return !log.namesGpus && std::ranges::any_of(log.gpus, [&](const auto& gpu) {
        return std::ranges::adjacent_find(gpu.second, areOfOnePass) != gpu.second.end();
    });
}

bool brackets(const Samples& samples, Range window)
{
    return !samples.empty() && samples.front().time <= window.low && samples.back().time >= window.high;
}

/// By trapezoids, with both ends interpolated.
Outcome<GpuDraw> meanOver(const Samples& samples, Range window)
{
    if (!brackets(samples, window)) {
        return failure(std::string("the log does not cover the whole run for each GPU"));
    }
    double joules = 0;
    std::vector<double> uses;
    for (auto to = std::ranges::upper_bound(samples, window.low, {}, &PowerSample::time);
         to != samples.end() && std::prev(to)->time < window.high; ++to) {
        const PowerSample& from = *std::prev(to);
        const double gap = to->time - from.time;
        if (gap > longestGap) {
            return failure(fmt::format("the log has a gap of over {} s within the run", longestGap));
        }
        const Range part{std::max(from.time, window.low), std::min(to->time, window.high)};
        joules += part.span() * std::lerp(from.watts, to->watts, (part.low + part.span() / 2 - from.time) / gap);
        if (to->utilisation) {
            uses.push_back(to->utilisation.value_or(0));
        }
    }
    return GpuDraw{joules / window.span(), uses.empty() ? std::nullopt : std::optional(mean(uses))};
}

/// The mean of the GPUs that served.
Outcome<double> servingWatts(std::vector<GpuDraw> draws, std::optional<int> gpus)
{
    const std::size_t watched = draws.size();
    const auto wanted = static_cast<std::size_t>(gpus.value_or(1));
    if (!gpus && watched > 1) {
        return failure(
            fmt::format("{} GPUs were watched, and the result does not say how many served; set gpus", watched));
    }
    if (watched < wanted) {
        return failure(fmt::format("only {} of its {} GPUs were watched", watched, wanted));
    }
    std::ranges::sort(draws, std::greater(),
                      [](const GpuDraw& draw) { return std::pair(draw.utilisation, draw.watts); });
    if (watched > wanted) {
        const GpuDraw& last = draws[wanted - 1];
        const GpuDraw& next = draws[wanted];
        const bool standsOut = last.utilisation && next.utilisation ? last.utilisation > 10 && next.utilisation < 2
                                                                    : last.watts > 1.5 * next.watts;
        if (!standsOut) {
            return failure(
                fmt::format("{} GPUs were watched, and which {} of them served cannot be told", watched, wanted));
        }
    }
    double watts = 0;
    for (const GpuDraw& draw : std::span(draws).first(wanted)) {
        watts += draw.watts;
    }
    return watts / static_cast<double>(wanted);
}

struct PlacedLog {
    PowerLog log;
    FilePlace folder;
    bool isMixed = false;
};

FilePlace folderOfFile(const SourceFile& file)
{
    FilePlace place = placeOfFile(file);
    place.resize(std::max<std::size_t>(place.size(), 1) - 1);
    return place;
}

/// Those in the run's folder or in one just below it; or else in the nearest folder above it.
std::vector<const PlacedLog*> logsBeside(const FilePlace& folder, const std::vector<PlacedLog>& logs)
{
    std::map<std::size_t, std::vector<const PlacedLog*>> byDistance;
    for (const PlacedLog& each : logs) {
        const std::size_t shared = nearnessOf(folder, each.folder);
        if (shared == each.folder.size()) {
            byDistance[2 * (folder.size() - shared)].push_back(&each);
        } else if (shared == folder.size() && each.folder.size() == shared + 1) {
            byDistance[1].push_back(&each);
        }
    }
    return byDistance.empty() ? std::vector<const PlacedLog*>() : byDistance.begin()->second;
}

/// The run's window on the log's clock. A stamp without a zone is of the client's zone, or else of UTC, as in a
/// container. No other zone is tried: one in four would fit some other run.
std::optional<Range> windowOn(const PowerLog& log, const RunWindow& window)
{
    for (const auto& each : {log.isLocal ? window.local : window.utc, log.isLocal ? window.utc : window.local}) {
        if (each && std::ranges::any_of(
                        log.gpus, [&each](const auto& gpu) { return brackets(gpu.second, each.value_or(Range())); })) {
            return each;
        }
    }
    return std::nullopt;
}

struct Draws {
    std::vector<GpuDraw> gpus;
    std::string origin;
};

Outcome<Draws> drawsIn(const std::vector<const PlacedLog*>& logs, const RunWindow& window)
{
    const auto any = window.utc ? window.utc : window.local;
    if (!any || (window.isRough && any->span() < shortestRoughRun)) {
        return failure(std::string(any ? "the run is too short for the whole second that its result gives as its end"
                                       : "the result does not say when it ran"));
    }
    std::map<std::string, GpuDraw> gpus;
    std::vector<std::string> names;
    for (const PlacedLog* each : logs) {
        const auto own = windowOn(each->log, window);
        if (!own) {
            continue;
        }
        if (each->isMixed) {
            return failure(std::string("the log has several GPUs, and no index or uuid column to tell them apart"));
        }
        for (const auto& [gpu, samples] : each->log.gpus) {
            const auto draw = meanOver(samples, *own);
            if (!draw) {
                return failure(draw.error());
            }
            gpus.try_emplace(gpu, *draw);
        }
        names.emplace_back(fileNameOf(each->log.file->displayPath));
    }
    if (gpus.empty()) {
        return failure(std::string("no log beside it covers the whole run, or the two clocks are in different zones"));
    }
    Draws draws{{},
                fmt::format("the mean in {} over {}", joinAtMost(names, 2),
                            window.isRough ? "the run's duration up to its date" : "the run")};
    std::ranges::copy(gpus | std::views::values, std::back_inserter(draws.gpus));
    return draws;
}

/// Succeeds too where there is nothing to go by.
Outcome<void> measureRun(Point& point, const std::vector<const PlacedLog*>& logs)
{
    static const Recording nothing;
    const Recording& recording = point.recording ? *point.recording : nothing;
    const bool hasItsOwnWord = point.source.format->isOfInferencex && !recording.powerFault.empty();
    Outcome<Draws> draws = failure(recording.powerFault);
    if (!logs.empty() && !hasItsOwnWord) {
        draws = drawsIn(logs, recording.window);
    }
    if (!draws && !recording.draws.empty()) {
        draws = Draws{recording.draws, "the mean in telemetry_data"};
    }
    if (!draws) {
        return draws.error().empty() ? Outcome<void>() : failure(draws.error());
    }
    const auto gpus = asCount(point.figures[Metric::Gpus]);
    return servingWatts(draws->gpus, gpus).map([&](double watts) {
        const int serving = gpus.value_or(1);
        const Origin origin =
            Origin::derived(fmt::format("{}, of {} of {}", draws->origin, serving, counted(draws->gpus.size(), "GPU")));
        point.figures.set(Metric::GpuPower, watts, origin);
        if (!gpus) {
            point.figures.set(Metric::TotalPower, watts, origin);
            point.notes.emplace_back(
                "Its power is that of the one GPU that was watched; it does not say how many served.");
        }
    });
}

} // namespace

std::vector<std::string> measurePower(std::vector<Point>& points, std::vector<PowerLog> logs)
{
    std::vector<PlacedLog> placed;
    for (PowerLog& log : logs) {
        const bool isMixed = mixesGpus(log);
        std::ranges::for_each(log.gpus | std::views::values, tidy);
        FilePlace folder = folderOfFile(*log.file);
        const auto isItsCopy = [&](const PlacedLog& other) {
            const auto areAlike = [](const Samples& a, const Samples& b) {
                return std::ranges::equal(a, b, [](const PowerSample& x, const PowerSample& y) {
                    return x.time == y.time && x.watts == y.watts;
                });
            };
            return other.folder == folder &&
                   std::ranges::equal(other.log.gpus | std::views::values, log.gpus | std::views::values, areAlike);
        };
        if (std::ranges::none_of(placed, isItsCopy)) {
            placed.push_back({std::move(log), std::move(folder), isMixed});
        }
    }

    std::map<const SourceFile*, std::vector<const PlacedLog*>> byFile;
    std::map<std::string, PointList> faults;
    for (Point& point : points) {
        if (!point.ok() || point.bucket == Bucket::Correctness || point.isRetained() ||
            point.figures.has(Metric::GpuPower) || (placed.empty() && !point.recording)) {
            continue;
        }
        const auto [beside, isNew] = byFile.try_emplace(point.source.file.get());
        if (isNew && !placed.empty()) {
            beside->second = logsBeside(folderOfFile(*point.source.file), placed);
        }
        if (const auto measured = measureRun(point, beside->second); !measured) {
            point.notes.emplace_back(fmt::format("Its power is not given: {}.", measured.error()));
            faults[measured.error()].push_back(&point);
        }
    }
    std::vector<std::string> lines;
    lines.reserve(faults.size());
    for (const auto& [fault, runs] : faults) {
        const Source& first = runs.front()->source;
        lines.push_back(
            describe(Problem{first.file->displayPath, first.line,
                             fmt::format("no power is given for this run{}: {}",
                                         runs.size() > 1 ? fmt::format(" and {} more", runs.size() - 1) : "", fault)}));
    }
    return lines;
}

} // namespace sweepscope
