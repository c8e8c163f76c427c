#pragma once

#include "core/bench/plan/plan.h"
#include "core/render/plot/presentation.h"
#include "ui/chart/break_badges.h"
#include "ui/chart/label_placer.h"

#include <QFont>

namespace sweepscope {

struct PlacedLabel {
    /// The read-off is a list in a corner: a heading, then a row for each front that the line crosses.
    enum class Kind : std::uint8_t { Name, Load, Break, Event, ReadOffHeading, ReadOffRow };

    Kind kind = Kind::Name;
    /// Null for the heading and for an event.
    const Curve* curve = nullptr;
    QString text;
    /// Set against the right edge.
    QString value;
    Placement placement;
    /// For the label of a break, the mark after it.
    const Mark* mark = nullptr;
    Tone tone = Tone::Plain;
};

QFont fontOf(PlacedLabel::Kind kind);

/// The labels that have room, none overlapping another. The legend still names a series that gets none.
std::vector<PlacedLabel> placeLabels(const ChartPanel& panel, const PlotFrame& frame, const Annotations& annotations,
                                     const std::vector<BreakBadge>& badges);

} // namespace sweepscope
