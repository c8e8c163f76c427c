#include "ui/workspace/best_listing.h"

#include "core/render/text/best_report.h"
#include "core/support/text.h"

#include <algorithm>
#include <span>

namespace sweepscope {

BestListing BestListing::of(const Dataset& dataset, const PointList& points, const ChartOptions& options)
{
    constexpr std::size_t mostRows = 500;
    const BestAnswer answer = BestAnswer::of(dataset, points, options.filter.limits(), options.rate);
    const std::size_t panels = answer.rankings.size();
    const std::size_t most = std::max<std::size_t>(mostRows / std::max<std::size_t>(panels, 1), 1);

    BestListing listing{{"No serving run completed."}, {}, answer.tableOf({}, 0), {}};
    listing.table.headings.insert(listing.table.headings.begin(), "Panel");
    for (const Ranking& ranking : answer.rankings) {
        for (auto& row : answer.tableOf(ranking, most).rows) {
            row.insert(row.begin(), Cell::of(panels > 1 ? title(ranking.key) : ""));
            listing.table.rows.push_back(std::move(row));
        }
        for (const Choice& choice : std::span(ranking.choices).first(std::min(most, ranking.choices.size()))) {
            listing.runs.push_back(choice.repeats.front());
        }
    }
    listing.table.dropEmptyColumns();
    if (panels == 1) {
        listing.sentence = answer.sentenceOn(answer.rankings.front());
    } else if (panels > 1) {
        listing.sentence = {"Tick one model and workload under Filters for a single answer.",
                            counted(panels, "panel") + " are ranked apart."};
    }
    for (const Caveat& caveat : answer.caveats) {
        listing.method += caveat.isWarning ? "" : caveat.text + " ";
    }
    listing.hasRequests = std::ranges::any_of(
        dataset.points, [](const Point& point) { return point.recording && !point.recording->requests.empty(); });
    return listing;
}

} // namespace sweepscope
