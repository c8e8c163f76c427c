#include "core/analysis/goodput.h"

#include "core/support/text.h"

#include <fmt/format.h>

namespace sweepscope {
namespace {

double requestsSentIn(const Point& point)
{
    return point.figures[Metric::Completed].value_or(0) + point.figures[Metric::Failed].value_or(0);
}

/// Nothing unless every request can be judged. One that failed misses.
std::optional<double> goodRequestsOf(const Point& point, const Slo& slo)
{
    if (!point.recording || point.recording->requests.empty() ||
        point.figures[Metric::Completed] != static_cast<double>(point.recording->requests.size())) {
        return std::nullopt;
    }
    double good = 0;
    for (const RequestTimes& request : point.recording->requests) {
        const auto isMet = slo.isMetBy(request);
        if (!isMet) {
            return std::nullopt;
        }
        good += *isMet ? 1 : 0;
    }
    return good;
}

/// Returns whether the point now has its goodput under these limits.
bool applySlo(Point& point, const Slo& slo)
{
    const Symbol limits(slo.text());
    const auto good = goodRequestsOf(point, slo);
    if (!good && point.slo == limits) {
        return true;
    }
    auto& figures = point.figures;
    figures.erase(Metric::Goodput);
    figures.erase(Metric::SloAttainment);
    point.slo = good ? limits : Symbol();
    if (good) {
        const double sent = requestsSentIn(point);
        figures.set(Metric::SloAttainment, *good / sent, Origin::derived("requests that meet the SLO / requests sent"));
        if (const double seconds = figures[Metric::Duration].value_or(0); seconds > 0) {
            figures.set(Metric::Goodput, *good / seconds, Origin::derived("requests that meet the SLO / duration_s"));
        }
    }
    return good.has_value();
}

void deriveAttainment(Point& point)
{
    auto& figures = point.figures;
    const auto goodput = figures[Metric::Goodput];
    const auto seconds = goodput ? figures[Metric::Duration] : std::nullopt;
    const double sent = requestsSentIn(point);
    // A printed goodput has two decimals, which say too little of a slow run.
    if (goodput && seconds && sent > 0 && point.source.format->form == Format::Form::Records) {
        figures.offer(Metric::SloAttainment, std::min(*goodput * *seconds / sent, 1.0),
                      Origin::formula("goodput x duration_s / requests sent"));
    }
}

} // namespace

std::vector<std::string> measureGoodput(std::vector<Point>& points, const Slo& slo)
{
    std::size_t lacking = 0;
    for (Point& point : points) {
        if (point.ok() && point.bucket != Bucket::Correctness) {
            lacking += slo.empty() || applySlo(point, slo) ? 0U : 1U;
            deriveAttainment(point);
        }
    }
    if (lacking == 0) {
        return {};
    }
    return {
        fmt::format("the SLO gives no goodput for {}: that takes the times of each request, which percentiles do not "
                    "tell and snapshots do not keep",
                    counted(lacking, "run"))};
}

} // namespace sweepscope
