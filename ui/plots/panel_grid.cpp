#include "ui/plots/panel_grid.h"

#include "ui/plots/panel_view.h"

#include <QResizeEvent>
#include <QScrollBar>
#include <QWidget>

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>

namespace sweepscope {
namespace {

constexpr int gap = 8;
constexpr int narrowestPanel = 300;
constexpr int lowestPanel = 270;

} // namespace

/// Shows as many panels as fit, and of the ways to do so takes the one with the largest plots.
PanelGrid::Grid PanelGrid::gridFor(int panels, QSize room)
{
    Grid best;
    std::pair<int, double> bestScore;
    // Three to a row keeps a model's usual three workloads side by side.
    const int mostColumns =
        std::clamp((room.width() + gap) / (narrowestPanel + gap), 1, std::min(panels, panels % 3 == 0 ? 3 : 4));
    for (int columns = 1; columns <= mostColumns; ++columns) {
        Grid grid{columns, (panels + columns - 1) / columns, 1, {}};
        grid.rowsInView = std::clamp((room.height() + gap) / (lowestPanel + gap), 1, grid.rows);
        grid.cell = {(room.width() + gap) / columns - gap, (room.height() + gap) / grid.rowsInView - gap};
        // About 4:3, with room for the words around the plot.
        grid.cell.setHeight(std::min(grid.cell.height(), grid.cell.width() * 3 / 4 + 130));
        const std::pair score(std::min(panels, columns * grid.rowsInView),
                              std::min(1.0 * grid.cell.width(), 1.2 * grid.cell.height()));
        if (score > bestScore) {
            bestScore = score;
            best = grid;
        }
    }
    return best;
}

PanelGrid::PanelGrid(ExploreState& state, QWidget* parent) : QScrollArea(parent), m_state(state)
{
    setFrameShape(NoFrame);
    setFocusPolicy(Qt::NoFocus);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setAccessibleName("Panels");
    setWidget(new QWidget);
    connect(&state, &ExploreState::viewChanged, this, &PanelGrid::showView);
    connect(&state, &ExploreState::selectionChanged, this, &PanelGrid::revealSelection);
    connect(&state, &ExploreState::presentationChanged, this, [this] {
        if (m_enlarged != m_state.presentation().enlarged) {
            arrange();
        }
    });
}

void PanelGrid::resizeEvent(QResizeEvent* event)
{
    const Grid before = m_grid;
    const int stride = before.cell.height() + gap;
    const int topRow = (verticalScrollBar()->value() + stride / 2) / stride;
    const auto selectionTop = topOfSelection();
    const bool showedSelection =
        selectionTop && *selectionTop >= topRow * stride && *selectionTop < (topRow + before.rowsInView) * stride;
    QScrollArea::resizeEvent(event);
    arrange();
    // Rows of another height or length, as when the Inspector opens, must not lose the reader's place.
    if (m_grid.columns != before.columns || m_grid.cell.height() != before.cell.height()) {
        verticalScrollBar()->setValue(topRow * before.columns / m_grid.columns * (m_grid.cell.height() + gap));
        if (showedSelection) {
            revealSelection();
        }
    }
}

void PanelGrid::scrollContentsBy(int dx, int dy)
{
    QScrollArea::scrollContentsBy(dx, dy);
    placeViews();
}

void PanelGrid::showView()
{
    m_shown.clear();
    m_view = m_state.view();
    const std::vector<ChartPanel>& panels = m_view->chart.panels;
    while (!m_views.empty() && m_views.rbegin()->first >= std::ssize(panels)) {
        delete m_views.extract(m_views.rbegin()->first).mapped();
    }
    for (const auto& [index, view] : m_views) {
        view->setPanel(panels[static_cast<std::size_t>(index)]);
    }
    arrange();
}

void PanelGrid::arrange()
{
    // A signal that comes before ours may already lead here.
    if (m_view != m_state.view()) {
        showView();
        return;
    }
    const auto wasEnlarged = std::exchange(m_enlarged, m_state.presentation().enlarged);
    m_shown = m_state.presentation().panelsOf(m_view->chart);
    if (m_shown.empty()) {
        return;
    }

    // From our own size, not the viewport's: that depends on the scroll bar, which depends on the grid.
    const int panels = static_cast<int>(m_shown.size());
    QSize room = size();
    m_grid = gridFor(panels, room);
    if (m_grid.rows > m_grid.rowsInView) {
        room.rwidth() -= verticalScrollBar()->sizeHint().width() + 4;
        m_grid = gridFor(panels, room);
    }
    const int stride = m_grid.cell.height() + gap;
    widget()->resize(room.width(), m_grid.rows * stride - gap);
    verticalScrollBar()->setSingleStep(stride / 6);
    if (const auto top = wasEnlarged && !m_enlarged ? topOf(*wasEnlarged) : std::nullopt) {
        verticalScrollBar()->setValue(*top);
    }
    placeViews();
}

void PanelGrid::placeViews()
{
    if (m_shown.empty() || m_view != m_state.view()) {
        return;
    }
    const int top = verticalScrollBar()->value() / (m_grid.cell.height() + gap);
    const int first = std::clamp(top - 1, 0, m_grid.rows - 1);
    const int end = std::min(top + m_grid.rowsInView + 2, m_grid.rows);
    for (int row = first; row < end; ++row) {
        placeRow(static_cast<std::size_t>(row));
    }
    const auto columns = static_cast<std::size_t>(m_grid.columns);
    const ChartPanel* lowest = m_shown[static_cast<std::size_t>(first) * columns];
    const ChartPanel* highest = m_shown[std::min(static_cast<std::size_t>(end) * columns, m_shown.size()) - 1];
    PanelView* previous = nullptr;
    for (auto each = m_views.begin(); each != m_views.end();) {
        PanelView* view = each->second;
        if (&view->panel() >= lowest && &view->panel() <= highest) {
            if (previous) {
                setTabOrder(previous, view);
            }
            previous = (each++)->second;
        } else if (view->hasFocus() && !m_enlarged) {
            ++each;
        } else {
            // One of its own events may be what led here.
            view->hide();
            m_state.disconnect(view);
            view->deleteLater();
            each = m_views.erase(each);
        }
    }
}

void PanelGrid::placeRow(std::size_t row)
{
    const auto columns = static_cast<std::size_t>(m_grid.columns);
    const auto panels = std::span(m_shown).subspan(row * columns, std::min(columns, m_shown.size() - row * columns));

    PanelBands bands;
    for (const ChartPanel* panel : panels) {
        bands.growTo(PanelBands::neededBy(*panel, m_grid.cell.width(), true));
    }
    QPoint corner(0, static_cast<int>(row) * (m_grid.cell.height() + gap));
    for (const ChartPanel* panel : panels) {
        PanelView*& view = m_views[panel - m_view->chart.panels.data()];
        if (!view) {
            view = new PanelView(m_state, widget());
            view->setPanel(*panel);
        }
        view->setBands(bands);
        view->setWheelZooms(m_grid.rows <= m_grid.rowsInView);
        view->setGeometry({corner, m_grid.cell});
        view->show();
        corner.rx() += m_grid.cell.width() + gap;
    }
}

std::optional<int> PanelGrid::topOf(const PanelKey& key) const
{
    const auto found = std::ranges::find(m_shown, key, &ChartPanel::key);
    const auto row = static_cast<int>(found - m_shown.begin()) / m_grid.columns;
    return found == m_shown.end() ? std::nullopt : std::optional(row * (m_grid.cell.height() + gap));
}

std::optional<int> PanelGrid::topOfSelection() const
{
    const Point* point = m_state.selected();
    return point ? topOf(panelOf(*point)) : std::nullopt;
}

void PanelGrid::revealSelection()
{
    if (const auto top = topOfSelection()) {
        ensureVisible(0, *top + m_grid.cell.height() / 2, 0, m_grid.cell.height() / 2);
    }
}

std::size_t PanelGrid::firstInSight() const
{
    return static_cast<std::size_t>(verticalScrollBar()->value() / std::max(m_grid.cell.height() + gap, 1)) *
           static_cast<std::size_t>(m_grid.columns);
}

} // namespace sweepscope
