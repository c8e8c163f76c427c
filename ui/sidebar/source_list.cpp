#include "ui/sidebar/source_list.h"

#include "core/sources/source.h"
#include "core/support/lists.h"
#include "ui/dialogs/labels_dialog.h"
#include "ui/dialogs/source_dialog.h"
#include "ui/qt_text.h"
#include "ui/theme/icons.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/plain_tree.h"

#include <QAction>
#include <QHBoxLayout>
#include <QKeySequence>
#include <QMenu>
#include <QToolButton>
#include <QTreeWidget>
#include <QTreeWidgetItem>
#include <QVBoxLayout>

#include <algorithm>

namespace sweepscope {

namespace {

std::string extentOf(const SourceSummary& source)
{
    if (source.points + source.evals > 0) {
        return source.points > 0 ? readable(static_cast<double>(source.points)) : counted(source.evals, "eval");
    }
    if (source.sweeps > 0) {
        return "recipes";
    }
    return source.problems > 0 ? "not read" : "";
}

} // namespace

SourceList::SourceList(Workspace& workspace, const QList<QAction*>& opening)
    : m_workspace(workspace), m_tree(makeTwoColumnTree("Open sources", 0))
{
    QToolButton* add = makeIconButton(Glyph::Add, "Add a source");
    attachMenu(*add, [opening](QMenu& menu) { menu.addActions(opening); });
    auto* heading = new QHBoxLayout;
    heading->addWidget(makeCaption("Sources"), 1);
    heading->addWidget(add);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addLayout(heading);
    layout->addWidget(m_tree);
    blendIn(*m_tree);
    m_tree->setRootIsDecorated(false);
    m_tree->setContextMenuPolicy(Qt::ActionsContextMenu);
    m_labelling = {m_tree->addAction("D&escribe Source…", QKeySequence("F2"), this,
                                     [this] { (new SourceDialog(m_workspace, currentPath(), window()))->open(); }),
                   m_tree->addAction("Labels from F&ile Names…", this,
                                     [this] { (new LabelsDialog(m_workspace, currentPath(), window()))->open(); })};
    connect(m_tree, &QTreeWidget::itemActivated, m_labelling.front(), &QAction::trigger);
    QAction* close = m_tree->addAction("Close Source", QKeySequence::Delete);
    close->setShortcutContext(Qt::WidgetShortcut);
    connect(close, &QAction::triggered, this, [this] {
        if (const int row = m_tree->currentIndex().row(); row >= 0) {
            m_workspace.close({currentPath()});
        }
    });
    connect(&workspace, &Workspace::datasetChanged, this, &SourceList::rebuild);
    rebuild();
}

std::string SourceList::currentPath() const
{
    const std::vector<SourceSummary>& sources = m_workspace.dataset()->sources;
    const int row = m_tree->currentIndex().row();
    return (row < 0 ? sources.back() : sources.at(static_cast<std::size_t>(row))).path;
}

void SourceList::rebuild()
{
    const int current =
        m_tree->topLevelItemCount() == std::ssize(m_workspace.dataset()->sources) ? m_tree->currentIndex().row() : -1;
    for (QAction* action : std::as_const(m_labelling)) {
        action->setEnabled(!m_workspace.dataset()->sources.empty());
    }
    m_tree->clear();
    for (const SourceSummary& source : m_workspace.dataset()->sources) {
        auto* item = new QTreeWidgetItem(m_tree, {plain(sourceName(source.path))});
        item->setText(1, isAmong(source.path, m_workspace.loader().loaded().gone) ? "gone" : plain(extentOf(source)));
        item->setTextAlignment(1, Qt::AlignRight | Qt::AlignVCenter);
        item->setForeground(1, quietGrey());
        const std::string contents = join({counted(source.points, "point"), counted(source.evals, "eval"),
                                           counted(source.sweeps, "sweep"), counted(source.problems, "problem")},
                                          ", ");
        item->setToolTip(0, tooltip(source.path) + tooltip(contents));
    }
    m_tree->setCurrentItem(m_tree->topLevelItem(current));
    constexpr int mostRows = 5;
    const int rows = std::clamp(m_tree->topLevelItemCount(), 1, mostRows);
    m_tree->setFixedHeight(rows * std::max(m_tree->sizeHintForRow(0), fontMetrics().height()) + 2);
}

} // namespace sweepscope
