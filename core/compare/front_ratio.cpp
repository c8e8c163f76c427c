#include "core/compare/front_ratio.h"

#include <cmath>
#include <set>

namespace sweepscope {
namespace {

using Sample = FrontRatio::Sample;

/// Between two marks the ratio of two straight lines is curved.
constexpr int stepsBetweenMarks = 8;

std::vector<double> placesToRead(const std::vector<Mark>& base, const std::vector<Mark>& candidate)
{
    const Range shared{std::max(base.front().x, candidate.front().x), std::min(base.back().x, candidate.back().x)};
    std::set<double> marks;
    for (const auto* front : {&base, &candidate}) {
        for (const Mark& mark : *front) {
            if (shared.holds(mark.x) && mark.x > 0) {
                marks.insert(mark.x);
            }
        }
    }
    std::vector<double> places;
    for (const double x : marks) {
        const double from = places.empty() ? x : places.back();
        for (int step = 1; step < stepsBetweenMarks && from < x; ++step) {
            places.push_back(
                std::clamp(from * std::pow(x / from, static_cast<double>(step) / stepsBetweenMarks), from, x));
        }
        places.push_back(x);
    }
    return places;
}

/// By Simpson's rule, as the steps between two marks are of one width. Where the fronts only touch, it is that of the
/// places where they do.
double meanOf(const std::vector<std::vector<Sample>>& pieces)
{
    double area = 0;
    double width = 0;
    std::vector<double> starts;
    for (const std::vector<Sample>& piece : pieces) {
        starts.push_back(std::log(piece.front().ratio));
        for (std::size_t i = 2; i < piece.size(); i += 2) {
            const double step = std::log(piece[i].x / piece[i - 2].x);
            area +=
                step * (std::log(piece[i - 2].ratio) + 4 * std::log(piece[i - 1].ratio) + std::log(piece[i].ratio)) / 6;
            width += step;
        }
    }
    return std::exp(width > 0 ? area / width : mean(starts));
}

} // namespace

std::optional<FrontRatio> ratioOf(const std::vector<Mark>& base, const std::vector<Mark>& candidate)
{
    if (base.empty() || candidate.empty()) {
        return std::nullopt;
    }
    FrontRatio result;
    bool continues = false;
    for (const double x : placesToRead(base, candidate)) {
        const double ratio = readOff(candidate, x).value_or(0) / readOff(base, x).value_or(0);
        if (!std::isnormal(ratio)) {
            continues = false;
            continue;
        }
        if (result.pieces.empty()) {
            result.x.low = x;
            result.extremes = {ratio, ratio};
        }
        (std::exchange(continues, true) ? result.pieces.back() : result.pieces.emplace_back()).push_back({x, ratio});
        result.x.high = x;
        result.extremes = {std::min(result.extremes.low, ratio), std::max(result.extremes.high, ratio)};
    }
    if (result.pieces.empty()) {
        return std::nullopt;
    }
    result.mean = meanOf(result.pieces);
    return result;
}

} // namespace sweepscope
