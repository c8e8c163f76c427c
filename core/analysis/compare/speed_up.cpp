#include "core/analysis/compare/speed_up.h"

#include "core/analysis/compare/noise.h"
#include "core/analysis/compare/statistics.h"

#include <algorithm>
#include <cmath>

namespace sweepscope {
namespace {

std::vector<int> looksOf(const Repeating& repeating)
{
    std::vector<int> looks{repeating.least};
    while (looks.back() < repeating.most) {
        looks.push_back(std::min(2 * looks.back(), repeating.most));
    }
    return looks;
}

std::vector<double> logThroughputs(const PointList& runs, int lastRepeat)
{
    std::vector<double> logs;
    for (const Point* run : runs) {
        if (const double tput = run->figures[Metric::OutputTput].value_or(0);
            run->ok() && tput > 0 && run->repeat > 0 && run->repeat <= lastRepeat) {
            logs.push_back(std::log(tput));
        }
    }
    return logs;
}

SpeedUpTest::Verdict verdictOn(Range interval)
{
    using enum SpeedUpTest::Verdict;
    // Repeats within one server's life agree better than two launches do.
    static const double floor = std::exp(NoiseModel(LearntNoise(), Thresholds()).of(Metric::OutputTput).floor);
    if (interval.low > floor) {
        return Faster;
    }
    if (interval.high < 1 / floor) {
        return Slower;
    }
    return interval.low >= 1 - SpeedUpTest::sameWithin && interval.high <= 1 + SpeedUpTest::sameWithin ? Same : Unclear;
}

} // namespace

std::optional<SpeedUpTest> SpeedUpTest::of(const PointList& base, const PointList& arm, const Repeating& repeating)
{
    constexpr double falseAlarms = 0.05;
    const std::vector<int> looks = looksOf(repeating);
    const double alpha = falseAlarms / static_cast<double>(looks.size()) / repeating.comparisons;
    std::optional<SpeedUpTest> test;
    for (const int look : looks) {
        const std::vector<double> before = logThroughputs(base, look);
        const std::vector<double> after = logThroughputs(arm, look);
        const int repeats = static_cast<int>(std::min(before.size(), after.size()));
        if (test && repeats < look) {
            test->wanted = look;
            break;
        }
        if (repeats < 2) {
            break;
        }
        const MeanDifference difference = MeanDifference::of(before, after);
        // With two repeats a side, the margin may be beyond any number.
        const double margin = std::min(difference.margin(alpha), std::log(1000.0));
        const Range interval{std::exp(difference.value - margin), std::exp(difference.value + margin)};
        test = SpeedUpTest{verdictOn(interval), interval, repeats};
        if (test->verdict != Verdict::Unclear || repeats < look) {
            break;
        }
    }
    return test;
}

std::string_view name(SpeedUpTest::Verdict verdict)
{
    constexpr std::array names{"faster", "slower", "same", "unclear"};
    return names.at(static_cast<std::size_t>(verdict));
}

} // namespace sweepscope
