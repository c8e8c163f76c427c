#include "ui/widgets/source_list.h"

#include "core/sources/source.h"
#include "ui/dialogs/source_dialog.h"
#include "ui/qt_text.h"
#include "ui/widgets/plain_tree.h"

#include <QAction>
#include <QVBoxLayout>

namespace sweepscope {

std::string sourceName(const std::string& path)
{
    if (path == demoPath || path == "-") {
        return path == "-" ? "Standard input" : "Demo";
    }
    const auto parts = split(path, "/");
    return parts.empty() ? path : std::string(parts.back());
}

SourceList::SourceList(Workspace& workspace, QWidget* parent)
    : QWidget(parent),
      m_workspace(workspace),
      m_tree(makeTwoColumnTree("Open sources", 0)),
      m_describe(m_tree->addAction("D&escribe Source…", QKeySequence("F2")))
{
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(6, 0, 0, 0);
    layout->addWidget(m_tree);
    m_tree->setRootIsDecorated(false);
    m_tree->setMinimumHeight(30);
    m_tree->setContextMenuPolicy(Qt::ActionsContextMenu);

    connect(m_describe, &QAction::triggered, this, &SourceList::describeCurrent);
    connect(m_tree, &QTreeWidget::itemActivated, this, &SourceList::describeCurrent);
    QAction* close = m_tree->addAction("Close Source", QKeySequence::Delete);
    close->setShortcutContext(Qt::WidgetShortcut);
    connect(close, &QAction::triggered, this, [this] {
        if (const int row = m_tree->currentIndex().row(); row >= 0) {
            m_workspace.close(m_workspace.dataset()->sources.at(static_cast<std::size_t>(row)).path);
        }
    });
    connect(&workspace, &Workspace::datasetChanged, this, &SourceList::rebuild);
    rebuild();
}

/// The newest, if none is chosen.
void SourceList::describeCurrent()
{
    const std::vector<SourceSummary>& sources = m_workspace.dataset()->sources;
    const int row = m_tree->currentIndex().row();
    (new SourceDialog(m_workspace, (row < 0 ? sources.back() : sources.at(static_cast<std::size_t>(row))).path,
                      window()))
        ->open();
}

void SourceList::rebuild()
{
    const int current =
        m_tree->topLevelItemCount() == std::ssize(m_workspace.dataset()->sources) ? m_tree->currentIndex().row() : -1;
    m_describe->setEnabled(!m_workspace.dataset()->sources.empty());
    m_tree->clear();
    for (const SourceSummary& source : m_workspace.dataset()->sources) {
        auto* item = new QTreeWidgetItem(m_tree, {plain(sourceName(source.path))});
        if (source.points + source.evals + source.sweeps == 0 && source.problems > 0) {
            item->setText(1, "not read");
        }
        const std::string contents = join({counted(source.points, "point"), counted(source.evals, "eval"),
                                           counted(source.sweeps, "sweep"), counted(source.problems, "problem")},
                                          ", ");
        item->setToolTip(0, tooltip(source.path) + tooltip(contents));
    }
    m_tree->setCurrentItem(m_tree->topLevelItem(current));
    constexpr int mostRows = 5;
    const int rows = std::clamp(m_tree->topLevelItemCount(), 1, mostRows);
    setFixedHeight(rows * std::max(m_tree->sizeHintForRow(0), fontMetrics().height()) + 8);
}

} // namespace sweepscope
