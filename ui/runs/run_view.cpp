#include "ui/runs/run_view.h"

#include "ui/theme/theme.h"
#include "ui/widgets/chart_html.h"
#include "ui/widgets/legend_bar.h"
#include "ui/widgets/panel_grid.h"
#include "ui/widgets/plain_tree.h"

#include <QBoxLayout>
#include <QLabel>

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
      m_legend(new LegendBar(m_state)),
      m_grid(new PanelGrid(m_state)),
      m_nothing(new QLabel),
      m_caveats(makeWrappingLabel("Caveats of the run"))
{
    setAccessibleName("Run chart");
    m_nothing->setAlignment(Qt::AlignCenter);
    m_nothing->setForegroundRole(QPalette::PlaceholderText);
    m_caveats->setFont(chartFont(11));
    m_state.editPresentation([](Presentation& presentation) { presentation.annotations.loadLabels = true; });

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(4);
    layout->addWidget(m_legend);
    layout->addWidget(m_grid, 1);
    layout->addWidget(m_nothing, 1);
    layout->addWidget(m_caveats);

    connect(&m_workspace, &Workspace::datasetChanged, this,
            [this](bool sameSources) { m_state.setDataset(m_workspace.dataset(), sameSources); });
    connect(&m_state, &ExploreState::viewChanged, this, &RunView::showView);
    connect(&m_state, &ExploreState::lintRequested, this, &RunView::findingsRequested);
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
    m_legend->setVisible(!chart.panels.empty());
    m_grid->setVisible(!chart.panels.empty());
    m_nothing->setVisible(chart.panels.empty());
    m_nothing->setText(m_folder.empty() ? "Start a run, and its front grows here." : "No point has ended yet.");
    m_caveats->setText(caveatsHtml(chart.caveats, Theme::of(palette()), " "));
    Q_EMIT viewChanged();
}

} // namespace sweepscope
