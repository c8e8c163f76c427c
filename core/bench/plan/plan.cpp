#include "core/bench/plan/plan.h"

#include "core/support/digest.h"
#include "core/support/numbers.h"
#include "core/support/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace sweepscope {

std::vector<Load> highestLoadsOf(const Plan& plan)
{
    const std::optional<Search>& search = plan.steering.search;
    return search && search->load == Metric::Concurrency ? std::vector{Load{asCount(search->range.high), {}}}
                                                         : plan.loads;
}

bool choosesRequests(const Plan& plan)
{
    return plan.steering.search && plan.steering.search->load == Metric::RequestRate && !plan.requests && !plan.replay;
}

int requestsOf(const Plan& plan, const Load& load, std::size_t replayRows)
{
    const int concurrency = load.concurrency.value_or(1);
    if (plan.requestsPerConcurrency) {
        return *plan.requestsPerConcurrency * concurrency;
    }
    return plan.requests.value_or(plan.replay ? static_cast<int>(replayRows) : std::max(32, 4 * concurrency));
}

std::string_view name(Api api)
{
    return api == Api::Chat ? "chat" : "completions";
}

std::string_view name(Arrival arrival)
{
    return arrival == Arrival::Poisson ? "poisson" : "constant";
}

std::string fileStemOf(const PlanArm& arm)
{
    if (arm.name.empty()) {
        return "server";
    }
    // In lower case, as some file systems ignore it.
    std::string stem = lowercase(arm.name.substr(0, 48));
    std::ranges::replace_if(stem, [](char character) { return !isLetter(character) && !isDigit(character); }, '-');
    return stem == arm.name && !stem.starts_with('-')
               ? stem
               : fmt::format("arm-{}-{}", stem, Digest::of(arm.name).substr(0, 6));
}

std::string PlannedPoint::name() const
{
    return fmt::format("{}{}{}{}_r{}", fileStemOf(*arm),
                       lengths ? fmt::format("_{}x{}", lengths->isl, lengths->osl) : "",
                       load.concurrency ? fmt::format("_c{:04}", *load.concurrency) : "",
                       load.rate ? "_q" + exact(*load.rate) : "", repeat);
}

std::string PlannedPoint::description() const
{
    return fmt::format("{}{}{}{}repeat {}", arm->name.empty() ? "" : arm->name + ", ",
                       lengths ? fmt::format("{}/{}, ", lengths->isl, lengths->osl) : "",
                       load.concurrency ? fmt::format("concurrency {}, ", *load.concurrency) : "",
                       load.rate ? exact(*load.rate) + " req/s, " : "", repeat);
}

std::vector<PlannedPoint> curvesOf(const Plan& plan)
{
    std::vector<std::optional<Lengths>> workloads(plan.lengths.begin(), plan.lengths.end());
    workloads.resize(std::max<std::size_t>(workloads.size(), 1));
    std::vector<PlannedPoint> curves;
    for (const PlanArm& arm : plan.arms) {
        for (const std::optional<Lengths>& lengths : workloads) {
            curves.push_back({&arm, lengths, {}});
        }
    }
    return curves;
}

} // namespace sweepscope
