#pragma once

#include "core/analysis/dataset.h"
#include "core/curves/series_key.h"

#include <map>

namespace sweepscope {

struct SeriesStyle {
    static constexpr int colours = 10;

    /// A slot of the theme's palette.
    int colour = 0;
    /// Tells apart the series of one colour, by marker, dash and shade.
    int variant = 0;
    /// Grey, whatever its colour: the base of a comparison.
    bool isMuted = false;

    auto operator<=>(const SeriesStyle&) const = default;
};

/// Styles for a whole dataset, so that no filter changes one. Hardware keeps its colour; where there is only one
/// kind of hardware, or none, the colours go to the series instead.
class SeriesStyles {
public:
    /// `lines` are those of the chart, into which its axes may have split the series.
    SeriesStyles(const Dataset& dataset, const std::vector<Field>& seriesFields, const std::set<SeriesKey>& lines);

    SeriesStyle ofSeries(const SeriesKey& key) const { return m_series.at(key); }

private:
    std::map<SeriesKey, SeriesStyle> m_series;
};

} // namespace sweepscope
