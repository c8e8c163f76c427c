#include "core/analysis/compare/shifts.h"

#include "core/support/numbers.h"

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>

namespace sweepscope {
namespace {

constexpr std::size_t shortestLevel = 3;
constexpr std::size_t longestLevel = 10;
/// In standard errors. docs/comparing.md has the rates of false alarms and misses that this gives.
constexpr double leastScore = 4.5;
constexpr double leastChange = 0.03;

using Logs = std::span<const double>;

double middleOf(Logs logs)
{
    return median({logs.begin(), logs.end()});
}

double spreadOf(Logs logs)
{
    const double middle = middleOf(logs);
    double sum = 0;
    for (const double each : logs) {
        sum += std::abs(each - middle);
    }
    return sum;
}

/// From the differences between neighbours, of which a shift spoils only one.
double scatterOf(Logs logs, double usual)
{
    std::vector<double> steps;
    for (std::size_t i = 1; i < logs.size(); ++i) {
        steps.push_back(std::abs(logs[i] - logs[i - 1]));
    }
    // The median distance of two normal values is 0.954 of their standard deviation.
    const double own = median(steps) / 0.954;
    constexpr double weightOfUsual = 4;
    const auto weight = static_cast<double>(steps.size());
    return std::sqrt((weight * own * own + weightOfUsual * usual * usual) / (weight + weightOfUsual));
}

struct Levels {
    Logs before;
    Logs after;

    Levels(Logs all, std::size_t cut)
        : before(all.first(cut).last(std::min(cut, longestLevel))),
          after(all.subspan(cut, std::min(all.size() - cut, longestLevel)))
    {
    }

    double change() const { return middleOf(after) - middleOf(before); }
    /// How much better two levels fit than one.
    double gain() const { return spreadOf({before.begin(), after.end()}) - spreadOf(before) - spreadOf(after); }
};

class ShiftFinder {
public:
    ShiftFinder(double scatter, std::optional<double> threshold) : m_scatter(scatter), m_threshold(threshold) {}

    bool counts(const Levels& levels) const
    {
        const double change = levels.change();
        // Two stray nights in a row are no new level.
        const double midway = middleOf(levels.before) + change / 2;
        const auto holds = [&](Logs logs, double sign) {
            const auto count =
                std::ranges::count_if(logs, [&](double each) { return sign * (each - midway) * change > 0; });
            return count >= std::ssize(logs) * 3 / 4 && std::cmp_greater_equal(count, shortestLevel);
        };
        // A median is a quarter less sure than a mean.
        const double error =
            1.25 * m_scatter *
            std::sqrt(1.0 / static_cast<double>(levels.before.size()) + 1.0 / static_cast<double>(levels.after.size()));
        const bool isLarge = m_threshold ? std::abs(std::expm1(change)) > *m_threshold
                                         : std::abs(change) > std::max(leastScore * error, leastChange);
        return isLarge && holds(levels.before, -1) && holds(levels.after, 1);
    }

    /// Cuts at the clearest shift, and then looks on either side of it.
    void cut(Logs logs, std::size_t offset, std::vector<std::size_t>& cuts) const
    {
        std::size_t best = 0;
        double mostGain = 0;
        for (std::size_t at = shortestLevel; at + shortestLevel <= logs.size(); ++at) {
            if (const Levels levels(logs, at); levels.gain() > mostGain && counts(levels)) {
                best = at;
                mostGain = levels.gain();
            }
        }
        if (best > 0) {
            cut(logs.first(best), offset, cuts);
            cuts.push_back(offset + best);
            cut(logs.subspan(best), offset + best, cuts);
        }
    }

private:
    double m_scatter;
    std::optional<double> m_threshold;
};

} // namespace

std::vector<Shift> shiftsIn(const std::vector<double>& values, double usualScatter, std::optional<double> threshold)
{
    if (values.size() < 2 * shortestLevel) {
        return {};
    }
    std::vector<double> logs;
    std::ranges::transform(values, std::back_inserter(logs), [](double value) { return std::log(value); });
    std::vector<std::size_t> cuts{0};
    ShiftFinder(scatterOf(logs, usualScatter), threshold).cut(logs, 0, cuts);
    cuts.push_back(logs.size());

    std::vector<Shift> shifts;
    for (std::size_t i = 1; i + 1 < cuts.size(); ++i) {
        const Levels levels(Logs(logs).subspan(cuts[i - 1], cuts[i + 1] - cuts[i - 1]), cuts[i] - cuts[i - 1]);
        shifts.push_back({cuts[i], std::exp(middleOf(levels.before)), std::exp(middleOf(levels.after))});
    }
    return shifts;
}

} // namespace sweepscope
