#include "ui/chart/figure.h"

#include "ui/chart/markers.h"
#include "ui/chart/text_block.h"
#include "ui/qt_text.h"

#include <QFontMetricsF>
#include <QPainter>

#include <algorithm>
#include <cmath>
#include <limits>
#include <set>

namespace sweepscope {
namespace {

constexpr double margin = 24;
constexpr double figureGap = 12;
constexpr double swatchWidth = 26;
constexpr double legendRowHeight = 20;
constexpr int bodyPixels = 12;

int columnsFor(std::size_t panels, std::optional<int> width)
{
    constexpr int narrowestPanel = 380;
    const int wanted = panels == 4 ? 2 : static_cast<int>(std::clamp<std::size_t>(panels, 1, 3));
    return width ? std::clamp(*width / narrowestPanel, 1, wanted) : wanted;
}

std::vector<Caveat> figureCaveats(const Chart& chart, const Annotations& annotations)
{
    std::vector<Caveat> caveats = chart.caveats;
    if (annotations.readOffAt) {
        caveats.push_back({false, "Read off on the lines between measured points; a front that does not reach " +
                                      readable(*annotations.readOffAt) + " has no value."});
    }
    if (annotations.loadLabels) {
        caveats.push_back({false, "Numbers beside points are client concurrency, or the offered rate per second."});
    }
    return caveats;
}

} // namespace

Figure::Figure(const Chart& chart, const Presentation& presentation, const Theme& theme, std::optional<int> width)
    : m_chart(chart),
      m_theme(theme),
      m_columns(columnsFor(presentation.panelsOf(chart).size(), width)),
      m_size(width.value_or(700 + 260 * m_columns), 0)
{
    double top = margin - 4;
    const auto addText = [&](const TextBlock& block) {
        m_texts.emplace_back(block, QPointF(margin, top));
        top += block.height();
    };
    TextBlock heading(chartFont(19, QFont::DemiBold), contentWidth());
    heading.addParagraph(title(), theme.text);
    addText(heading);
    TextBlock subtitle(chartFont(bodyPixels), contentWidth());
    subtitle.addParagraph(plain(chart.subtitle), theme.mutedText);
    addText(subtitle);

    const auto panels = presentation.panelsOf(chart);
    top = layOutLegend(panels, top + 8);
    top = layOutPanels(panels, presentation, top + 8);
    addText(caveatBlock(figureCaveats(chart, presentation.annotations), bodyPixels, contentWidth(), theme));
    m_size.setHeight(static_cast<int>(std::ceil(top + margin - 8)));
}

QString Figure::title() const
{
    return plain(m_chart.title);
}

double Figure::contentWidth() const
{
    return m_size.width() - 2 * margin;
}

double Figure::layOutLegend(const std::vector<const ChartPanel*>& panels, double top)
{
    std::set<SeriesKey> drawn;
    for (const ChartPanel* panel : panels) {
        for (const Curve& curve : panel->curves) {
            drawn.insert(curve.entry.focus.key);
        }
    }
    const QFontMetricsF metrics(chartFont(bodyPixels));
    QPointF next(margin, top);
    for (const LegendEntry& entry : m_chart.legend) {
        if (!drawn.contains(entry.focus.key)) {
            continue;
        }
        const QString name = metrics.elidedText(plain(entry.name), Qt::ElideRight, contentWidth() - 2 * swatchWidth);
        const double width = swatchWidth + 6 + metrics.horizontalAdvance(name);
        if (next.x() + width > margin + contentWidth()) {
            next = {margin, next.y() + legendRowHeight};
        }
        m_legend.push_back({entry.style, name, {next, QSizeF(width, legendRowHeight)}});
        next.rx() += width + 18;
    }
    return m_legend.empty() ? top : next.y() + legendRowHeight;
}

double Figure::layOutPanels(const std::vector<const ChartPanel*>& panels, const Presentation& presentation, double top)
{
    const double width = std::floor((contentWidth() - figureGap * (m_columns - 1)) / m_columns);
    const auto columns = static_cast<std::size_t>(m_columns);
    for (std::size_t first = 0; first < panels.size(); first += columns) {
        const auto row = std::span(panels).subspan(first, std::min(columns, panels.size() - first));
        PanelBands bands;
        for (const ChartPanel* panel : row) {
            bands.growTo(PanelBands::neededBy(*panel, width, false));
        }
        const bool isAllBars = std::ranges::all_of(row, [](const ChartPanel* panel) { return !panel->bars.empty(); });
        const double height =
            (isAllBars ? 260 : std::round(std::clamp(0.8 * width, 340.0, 540.0))) + bands.title + bands.caveats;
        QRectF bounds(margin, top, width, height);
        for (const ChartPanel* panel : row) {
            m_panels.emplace_back(*panel, presentation.viewOf(*panel), bounds, bands,
                                  presentation.annotationsOf(*panel, m_chart));
            bounds.translate(width + figureGap, 0);
        }
        top += height + figureGap;
    }
    return top;
}

void Figure::paint(QPainter& painter) const
{
    // Opaque, so that the text reads on any page.
    painter.fillRect(QRect({}, m_size), m_theme.surface);
    painter.setRenderHint(QPainter::Antialiasing);
    for (const auto& [block, topLeft] : m_texts) {
        block.paint(painter, topLeft);
    }
    painter.setFont(chartFont(bodyPixels));
    for (const LegendItem& item : m_legend) {
        drawSwatch(painter, {item.box.topLeft(), QSizeF(swatchWidth, legendRowHeight)}, item.style, m_theme);
        painter.setPen(m_theme.text);
        painter.drawText(item.box.adjusted(swatchWidth + 6, 0, 0, 0), Qt::AlignVCenter | Qt::TextDontClip, item.name);
    }
    for (const PanelDrawing& panel : m_panels) {
        panel.paint(painter, m_theme);
    }
}

} // namespace sweepscope
