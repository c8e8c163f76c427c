#include "core/curves/read_off.h"
#include "tests/support/catch.h"
#include "tests/support/fixtures.h"
#include "tests/support/text_fixtures.h"
#include "ui/chart/image_export.h"

#include <QImage>
#include <QPainter>
#include <QPolygonF>

#include <algorithm>
#include <random>

namespace sweepscope::test {
namespace {

constexpr QRectF bounds(30, 20, 520, 400);

QImage painted(const PanelDrawing& drawing)
{
    QImage image(600, 450, QImage::Format_RGB32);
    image.fill(Qt::white);
    QPainter painter(&image);
    drawing.paint(painter, Theme::light());
    return image;
}

bool hasColourNear(const QImage& image, QPointF pixel, const QColor& colour)
{
    const QList<QPoint> offsets{{0, 0}, {-1, 0}, {0, -1}, {1, 0}, {0, 1}};
    return std::ranges::any_of(offsets,
                               [&](QPoint offset) { return image.pixelColor(pixel.toPoint() + offset) == colour; });
}

Dataset twoPoints()
{
    return datasetOf({{"a.json", array({rowAt(20, 1000, 64), rowAt(100, 100, 4)})}});
}

} // namespace

TEST_CASE("the grid of Qt Charts lies where the painted points say that it should", "[ui]")
{
    const Dataset dataset = twoPoints();
    ChartOptions options;
    options.logX = options.logY = GENERATE(false, true);
    const Chart chart = buildChart(dataset, options);
    const ChartPanel& panel = chart.panels.at(0);
    const PanelDrawing drawing(panel, panel.fitted, bounds, {18, 30}, {});
    const QImage image = painted(drawing);
    const PlotFrame& frame = drawing.frame();

    const Theme& theme = Theme::light();
    CHECK(hasColourNear(image, frame.pixelOf(20, 130), theme.grid));
    CHECK(hasColourNear(image, frame.pixelOf(100, 730), theme.grid));
    CHECK(hasColourNear(image, frame.pixelOf(26, 200), theme.grid));
    CHECK(hasColourNear(image, frame.pixelOf(93, 1000), theme.grid));
    CHECK_FALSE(hasColourNear(image, frame.pixelOf(26, 130), theme.grid));
    CHECK(hasColourNear(image, frame.pixelOf(20, 1000), theme.colourOf(panel.curves.at(0).entry.style)));
}

TEST_CASE("the line that is drawn is the one that is read off, on log axes too", "[ui]")
{
    const Dataset dataset = twoPoints();
    ChartOptions options;
    options.logX = options.logY = GENERATE(false, true);
    options.axes.y = GENERATE(Metric::TotalTputPerGpu, Metric::CostPerMtok);
    const ChartPanel panel = buildChart(dataset, options).panels.at(0);
    const PlotFrame frame{bounds, panel.fitted};
    const Front& front = panel.curves.at(0).front;
    const QPolygonF line = frontLine(front, frame).at(0);
    REQUIRE(line.size() > 20);
    for (const QPointF pixel : line.mid(1, line.size() - 2)) {
        const double x = frame.xValueAt(pixel.x());
        REQUIRE(frame.pixelOf(x, orNan(heightAt(front, x))).y() == about(pixel.y()));
    }
}

TEST_CASE("a zoomed line stays within the plot, and zoom has limits", "[ui]")
{
    const Dataset dataset = twoPoints();
    const ChartPanel panel = buildChart(dataset, {}).panels.at(0);
    PlotFrame frame{bounds, panel.fitted};
    const QPointF onTheLine = frame.pixelOf(60, orNan(heightAt(panel.curves.at(0).front, 60)));
    for (int i = 0; i < 200; ++i) {
        frame.view = frame.zoomed(onTheLine, 2);
    }
    CHECK(frame.view.x.positions.span() > 1e-4);
    const QPolygonF line = frontLine(panel.curves.at(0).front, frame).at(0);
    CHECK(bounds.adjusted(-0.01, -0.01, 0.01, 0.01).contains(line.boundingRect()));
}

TEST_CASE("labels never overlap each other or leave the panel", "[ui]")
{
    for (unsigned seed = 0; seed < 8; ++seed) {
        std::mt19937 random(seed);
        std::vector<std::string> rows;
        rows.reserve(40);
        for (int i = 0; i < 40; ++i) {
            rows.push_back(rowAt(static_cast<double>(10 + random() % 200), static_cast<double>(50 + random() % 2000),
                                 i + 1, {{"hw", str("x" + std::to_string(i % 8))}}));
        }
        const Dataset dataset = datasetOf({{"a.json", array(rows)}});
        const ChartPanel panel = buildChart(dataset, {}).panels.at(0);
        const PanelDrawing drawing(panel, panel.fitted, bounds, {18, 0}, {true, 120});
        const auto& labels = drawing.labels();
        CAPTURE(seed);
        REQUIRE(std::ranges::count(labels, PlacedLabel::Kind::Name, &PlacedLabel::kind) >= 2);
        for (const PlacedLabel& label : labels) {
            const QRectF box = label.placement.box.adjusted(0.01, 0.01, -0.01, -0.01);
            REQUIRE(bounds.contains(box));
            REQUIRE(std::ranges::count_if(
                        labels, [&](const PlacedLabel& other) { return other.placement.box.intersects(box); }) == 1);
        }
    }
}

TEST_CASE("a figure grows to hold its text, and leaves its edges clear", "[ui]")
{
    const Dataset dataset = twoPoints();
    Chart chart = buildChart(dataset, {});
    const int plainHeight = Figure(chart, {}, Theme::light(), 480).size().height();
    const std::string longText(300, 'W');
    chart.title = chart.legend.at(0).name = longText;
    chart.caveats.push_back({true, longText});
    chart.panels.at(0).caveats.push_back({false, longText});
    const Figure figure(chart, {}, Theme::light(), 480);
    CHECK(figure.size().height() > plainHeight + 300);

    const QImage image = toImage(figure).value();
    for (const QRect edge :
         {QRect(image.width() - 20, 0, 20, image.height()), QRect(0, image.height() - 20, image.width(), 20)}) {
        QImage blank = image.copy(edge);
        blank.fill(Qt::white);
        CHECK((image.copy(edge) == blank));
    }
}

} // namespace sweepscope::test
