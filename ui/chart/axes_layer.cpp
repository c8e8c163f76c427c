#include "ui/chart/axes_layer.h"

#include <QCategoryAxis>
#include <QChart>
#include <QFontMetricsF>
#include <QGraphicsLayout>
#include <QGraphicsScene>
#include <QLineSeries>
#include <QPainter>

#include <algorithm>
#include <cmath>

namespace sweepscope {
namespace {

QFont tickFont()
{
    return chartFont(11);
}

std::vector<Tick> yTicks(const AxisView& axis, double plotHeight)
{
    return roundTicks(axis, static_cast<int>(std::min(plotHeight / 30, 10.0)));
}

/// A category axis over positions, as Qt's value axis has no round ticks and its log axis may have no labels at all.
QCategoryAxis* makeAxis(const AxisView& view, const std::vector<Tick>& ticks, const Theme& theme)
{
    // Scaled to 0..1: Qt Charts takes a range with a tiny span for an empty one.
    auto* axis = new QCategoryAxis;
    axis->setLabelsPosition(QCategoryAxis::AxisLabelsPositionOnValue);
    axis->setStartValue(-1);
    for (const Tick& tick : ticks) {
        axis->append(QString::fromStdString(tick.label), (tick.position - view.positions.low) / view.positions.span());
    }
    axis->setRange(0, 1);
    axis->setTruncateLabels(false);
    axis->setLabelsFont(tickFont());
    axis->setLabelsColor(theme.mutedText);
    axis->setLinePen(QPen(theme.border, 1));
    axis->setGridLinePen(QPen(theme.grid, 1));
    return axis;
}

} // namespace

double yLabelsWidth(const AxisView& axis, double plotHeight)
{
    const QFontMetricsF metrics(tickFont());
    double widest = 16;
    for (const Tick& tick : yTicks(axis, plotHeight)) {
        widest = std::max(widest, metrics.horizontalAdvance(QString::fromStdString(tick.label)));
    }
    return std::ceil(widest) + 10;
}

std::vector<Tick> xTicksOf(const PlotFrame& frame)
{
    return roundTicks(frame.view.x, static_cast<int>(std::min(frame.area.width() / 48, 12.0)));
}

std::vector<Tick> yTicksOf(const PlotFrame& frame)
{
    return yTicks(frame.view.y, frame.area.height());
}

void paintAxes(QPainter& painter, const QRectF& bounds, const PlotFrame& frame, const Theme& theme)
{
    QGraphicsScene scene;
    auto* chart = new QChart;
    scene.addItem(chart);
    chart->setBackgroundVisible(false);
    chart->legend()->hide();
    chart->setMargins({});
    chart->layout()->setContentsMargins(0, 0, 0, 0);

    // The series stays empty and only ties the axes together: Qt's own take seconds for tens of thousands of points.
    auto* series = new QLineSeries;
    chart->addSeries(series);

    for (const auto& [axis, side] : {std::pair(makeAxis(frame.view.x, xTicksOf(frame), theme), Qt::AlignBottom),
                                     std::pair(makeAxis(frame.view.y, yTicksOf(frame), theme), Qt::AlignLeft)}) {
        chart->addAxis(axis, side);
        series->attachAxis(axis);
    }
    // QChart::setPlotArea is ignored in Qt 6.4. So see how much room the labels take, and size the chart around ours.
    const QRectF trial({}, bounds.size().expandedTo({400, 400}));
    chart->setGeometry(trial);
    chart->layout()->activate();
    const QRectF inner = chart->plotArea();
    chart->setGeometry({frame.area.topLeft() - inner.topLeft(), frame.area.size() + trial.size() - inner.size()});
    chart->layout()->activate();

    painter.save();
    painter.setRenderHint(QPainter::Antialiasing, false);
    scene.render(&painter, bounds, bounds);
    painter.restore();
}

} // namespace sweepscope
