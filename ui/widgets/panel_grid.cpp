#include "ui/widgets/panel_grid.h"

#include "ui/widgets/panel_view.h"

#include <QScrollBar>

#include <algorithm>
#include <cmath>

namespace sweepscope {
namespace {

constexpr int gap = 8;
constexpr int narrowestPanel = 245;
constexpr int lowestPanel = 290;

struct Grid {
    int columns = 1;
    int rows = 1;
    int rowsInView = 1;
    QSize cell;
};

/// Shows as many panels as fit, and of the ways to do so takes the one with the largest plots.
Grid gridFor(int panels, QSize room)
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
        const std::pair score(std::min(panels, columns * grid.rowsInView),
                              std::min(1.0 * grid.cell.width(), 1.2 * grid.cell.height()));
        if (score > bestScore) {
            bestScore = score;
            best = grid;
        }
    }
    return best;
}

} // namespace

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
    QScrollArea::resizeEvent(event);
    arrange();
}

void PanelGrid::showView()
{
    const std::vector<ChartPanel>& panels = m_state.view()->chart.panels;
    while (m_views.size() > panels.size()) {
        delete m_views.back();
        m_views.pop_back();
    }
    for (std::size_t i = 0; i < panels.size(); ++i) {
        if (i == m_views.size()) {
            m_views.push_back(new PanelView(m_state, widget()));
        }
        m_views[i]->setPanel(panels[i]);
    }
    arrange();
}

void PanelGrid::arrange()
{
    const auto wasEnlarged = std::exchange(m_enlarged, m_state.presentation().enlarged);
    std::vector<PanelView*> shown;
    for (PanelView* view : m_views) {
        view->setVisible(!m_enlarged || view->panel().key == m_enlarged);
        if (!view->isHidden()) {
            shown.push_back(view);
        }
    }
    if (shown.empty()) {
        return;
    }

    // From our own size, not the viewport's: that depends on the scroll bar, which depends on the grid.
    const int panels = static_cast<int>(shown.size());
    QSize room = size();
    Grid grid = gridFor(panels, room);
    const bool scrolls = grid.rows > grid.rowsInView;
    if (scrolls) {
        room.rwidth() -= verticalScrollBar()->sizeHint().width() + 4;
        grid = gridFor(panels, room);
    }
    const QSize stride = grid.cell + QSize(gap, gap);
    const auto columns = static_cast<std::size_t>(grid.columns);
    const double tallestCaveats = grid.cell.height() * (shown.size() == 1 ? 0.45 : 0.2);
    for (std::size_t first = 0; first < shown.size(); first += columns) {
        const auto row = std::span(shown).subspan(first, std::min(columns, shown.size() - first));
        PanelBands bands;
        for (const PanelView* view : row) {
            bands.growTo(PanelBands::neededBy(view->panel(), grid.cell.width(), tallestCaveats));
        }
        QPoint corner(0, static_cast<int>(first / columns) * stride.height());
        for (PanelView* view : row) {
            view->setBands(bands);
            view->setWheelZooms(!scrolls);
            view->setGeometry({corner, grid.cell});
            corner.rx() += stride.width();
        }
    }
    widget()->resize(room.width(), grid.rows * stride.height() - gap);
    verticalScrollBar()->setSingleStep(stride.height() / 6);

    for (const PanelView* view : shown) {
        if (!m_enlarged && view->panel().key == wasEnlarged) {
            verticalScrollBar()->setValue(view->y());
        }
    }
}

void PanelGrid::revealSelection()
{
    const Point* point = m_state.selected();
    for (PanelView* view : m_views) {
        if (point != nullptr && view->panel().key == panelOf(*point)) {
            ensureWidgetVisible(view, 0, 0);
        }
    }
}

} // namespace sweepscope
