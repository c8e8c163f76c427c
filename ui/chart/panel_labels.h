#pragma once

#include "core/plot/presentation.h"
#include "ui/chart/plot_frame.h"

#include <QFont>

namespace sweepscope {

struct PlacedLabel {
    enum class Kind : std::uint8_t { Name, ReadOff, Load };

    Kind kind = Kind::Name;
    const Curve* curve = nullptr;
    QString text;
    QRectF box;
    /// The spot that a thin line ties the label to, where it does not lie right beside it.
    std::optional<QPointF> anchor;
};

QFont fontOf(PlacedLabel::Kind kind);

/// The labels that have room, none overlapping another. The legend still names a series that gets none.
std::vector<PlacedLabel> placeLabels(const ChartPanel& panel, const PlotFrame& frame, const Annotations& annotations);

} // namespace sweepscope
