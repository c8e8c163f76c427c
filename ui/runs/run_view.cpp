#include "ui/runs/run_view.h"

#include "core/analysis/search.h"
#include "ui/plots/panel_grid.h"
#include "ui/plots/series_list.h"
#include "ui/qt_text.h"
#include "ui/theme/theme.h"
#include "ui/widgets/controls.h"

#include <QBoxLayout>
#include <QHBoxLayout>
#include <QLabel>
#include <QVBoxLayout>

namespace sweepscope {
namespace {

LoadRequest withHardwareOf(const LoadRequest& request)
{
    LoadRequest own;
    own.hardwareFiles = request.hardwareFiles;
    return own;
}

} // namespace

RunView::RunView(const LoadRequest& request, QWidget* parent)
    : QWidget(parent),
      m_workspace(withHardwareOf(request)),
      m_legend(new SeriesList(m_state)),
      m_grid(new PanelGrid(m_state)),
      m_nothing(new QLabel),
      m_answer(makeWrappingLabel("Answer of the search")),
      m_caveats(new ChipBar("Caveats of the run"))
{
    setAccessibleName("Run chart");
    m_nothing->setAlignment(Qt::AlignCenter);
    m_nothing->setForegroundRole(QPalette::PlaceholderText);
    m_legend->setFixedWidth(20 * gridUnit);
    m_state.editPresentation([](Presentation& presentation) { presentation.annotations.loadLabels = true; });

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    auto* row = new QHBoxLayout;
    row->addWidget(m_grid, 1);
    row->addWidget(m_legend, 0, Qt::AlignTop);
    layout->addWidget(m_answer);
    layout->addWidget(m_caveats);
    layout->addLayout(row, 1);
    layout->addWidget(m_nothing, 1);
    connect(&m_state, &ExploreState::viewChanged, this, &RunView::showView);
    connect(&m_workspace, &Workspace::findingRequested, this, &RunView::findingsRequested);
    showView();
}

RunView::~RunView()
{
    // They refer to our members, which would otherwise be destroyed before them.
    delete m_legend;
    delete m_grid;
}

void RunView::showRun(const std::string& folder)
{
    m_folder = folder;
    m_workspace.closeAll();
    if (!folder.empty()) {
        m_workspace.open({folder});
    }
}

void RunView::showView()
{
    const Chart& chart = view().chart;
    m_legend->setVisible(chart.legend.size() > 1 || view().options.focus);
    m_grid->setVisible(!chart.panels.empty());
    m_nothing->setVisible(chart.panels.empty());
    m_nothing->setText(m_folder.empty() ? "Start a run, and its front grows here." : "No point has ended yet.");
    constexpr qsizetype mostAnswers = 4;
    std::vector<Caveat> caveats = chart.caveats;
    QStringList answers;
    for (const SearchState& search : searchesIn(view().dataset->points, chart.points)) {
        if (answers.size() < mostAnswers) {
            answers << "<b>" + html(search.sentence()) + "</b>";
            std::erase(caveats, Caveat{!search.hasAnswer(), search.sentence()});
        }
    }
    m_answer->setText(answers.join("<br>"));
    m_answer->setVisible(!answers.empty());
    m_caveats->setCaveats(caveats);
    Q_EMIT viewChanged();
}

} // namespace sweepscope
