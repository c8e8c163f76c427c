#include "core/bench/plan/load_reader.h"

#include "core/support/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace sweepscope {
namespace {

constexpr Range concurrencies{1, 16'384};
constexpr Range rates{0.001, 100'000};
constexpr Range repeatCounts{1, 100};

void readGrid(const Section& root, Plan& plan)
{
    if (!root.has("conc") && !root.has("rate")) {
        root.complain("conc", "the plan needs conc, such as [1, 4, 8], a rate in requests a second, or a search");
    }
    const auto orNone = []<class T>(const std::vector<T>& values) {
        return values.empty() ? std::vector<std::optional<T>>(1)
                              : std::vector<std::optional<T>>(values.begin(), values.end());
    };
    const auto offered = orNone(root.numbers("rate", rates));
    for (const std::optional<int> concurrency : orNone(root.counts("conc", concurrencies))) {
        for (const std::optional<double> rate : offered) {
            plan.loads.push_back({concurrency, rate});
        }
    }
}

Outcome<Limit> limitOf(const std::string& key, const std::string& bound)
{
    const auto metric = metricNamed(lowercase(key));
    const bool isAFloor = metric && info(*metric).better == Better::Higher;
    if (metric && metric != Metric::Failed && !latencyOf(*metric) &&
        info(*metric).group != MetricGroup::Interactivity) {
        return failure(fmt::format("{} does not get worse as the load rises; a search's limits are on latencies, "
                                   "interactivity and failed",
                                   key));
    }
    return Limit::parse(fmt::format("{}{}{}", key, isAFloor ? ">=" : "<=", bound));
}

Search searchOf(const Section& root)
{
    const Section section = root.within("search", std::to_array<std::string_view>({"conc", "rate", "slo"}));
    const bool isOfRates = section.has("rate");
    Search search{isOfRates ? Metric::RequestRate : Metric::Concurrency, {}, {}};
    const std::vector<int> counts = section.counts("conc", concurrencies);
    const std::vector<double> ends =
        isOfRates ? section.numbers("rate", rates) : std::vector<double>(counts.begin(), counts.end());
    if (section.has("conc") == isOfRates || section[isOfRates ? "rate" : "conc"].items.size() != 2 ||
        (ends.size() == 2 && ends[0] > ends[1])) {
        section.complain("conc",
                         "a search needs the lowest and the highest of either conc or rate, as in conc: [1, 64]");
    } else if (ends.size() == 2) {
        search.range = {ends[0], ends[1]};
    } else {
        section.complain("conc", "a search needs two different loads to look between");
    }
    for (const auto& [key, bound] : section.namedTexts("slo")) {
        if (const auto limit = limitOf(key, bound)) {
            search.limits.push_back(*limit);
        } else {
            section.complain("slo", limit.error());
        }
    }
    if (section["slo"].entries.empty()) {
        section.complain("slo", "a search needs limits, such as slo: {ttft_p90_ms: 100}");
    }
    for (const std::string_view key : {"conc", "rate", "max-repeats"}) {
        if (root.has(key)) {
            root.complain(key, fmt::format("{} and search exclude each other: a search chooses its own points", key));
        }
    }
    search.repeats = root.count("repeats", {2, repeatCounts.high}).value_or(search.repeats);
    return search;
}

void readRepeats(const Section& root, Plan& plan)
{
    constexpr int leastForAnInterval = 3;
    const auto most = root.count("max-repeats", {2, repeatCounts.high});
    plan.repeats = root.count("repeats", repeatCounts).value_or(most ? std::min(leastForAnInterval, *most) : 1);
    if (!most) {
        return;
    }
    if (plan.arms.size() < 2 || !root.has("conc")) {
        root.complain("max-repeats", "max-repeats needs two arms and conc: it repeats until a speed-up is clear");
    } else if (plan.repeats < 2 || plan.repeats > *most) {
        root.complain("repeats", "with max-repeats, repeats is the number to begin with: from 2 up to max-repeats");
    } else {
        const std::size_t comparisons =
            (plan.arms.size() - 1) * std::max<std::size_t>(plan.lengths.size(), 1) * plan.loads.size();
        plan.steering.repeating =
            Repeating{plan.repeats, *most, static_cast<int>(std::min<std::size_t>(comparisons, 1'000'000))};
    }
}

} // namespace

void readLoads(const Section& root, Plan& plan)
{
    constexpr std::size_t mostPoints = 10'000;

    if (root.has("search")) {
        plan.steering.search = searchOf(root);
    } else {
        readGrid(root, plan);
        readRepeats(root, plan);
    }
    plan.arrival =
        static_cast<Arrival>(root.choice("arrival", {name(Arrival::Poisson), name(Arrival::Constant)}).value_or(0));
    if (root.has("arrival") && !root.has("rate") && root["search"]["rate"].isNull()) {
        root.complain("arrival", "arrival needs a rate");
    }
    const int repeats = plan.steering.repeating ? plan.steering.repeating->most : plan.repeats;
    const std::size_t points = plan.arms.size() * std::max<std::size_t>(plan.lengths.size(), 1) *
                               (plan.steering.search ? static_cast<std::size_t>(plan.steering.search->mostRuns())
                                                     : plan.loads.size() * static_cast<std::size_t>(repeats));
    if (points > mostPoints) {
        root.complain("conc", fmt::format("the plan has {}, more than the limit of 10,000", counted(points, "point")));
    }
}

} // namespace sweepscope
