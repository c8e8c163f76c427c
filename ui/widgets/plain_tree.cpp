#include "ui/widgets/plain_tree.h"

#include <QAbstractItemView>
#include <QFrame>
#include <QHeaderView>
#include <QTreeWidgetItem>

namespace sweepscope {

QTreeWidget* makeTwoColumnTree(const QString& accessibleName, int stretched)
{
    auto* tree = new QTreeWidget;
    tree->setAccessibleName(accessibleName);
    tree->setColumnCount(2);
    tree->setHeaderHidden(true);
    tree->setIndentation(12);
    tree->setFrameShape(QFrame::NoFrame);
    tree->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    tree->header()->setStretchLastSection(false);
    tree->header()->setMinimumSectionSize(10);
    tree->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    tree->header()->setSectionResizeMode(stretched, QHeaderView::Stretch);
    return tree;
}

QTreeWidgetItem* addGroup(QTreeWidget& tree, const QString& heading)
{
    auto* group = new QTreeWidgetItem(&tree, {heading});
    QFont font = tree.font();
    font.setWeight(QFont::DemiBold);
    group->setFont(0, font);
    group->setFirstColumnSpanned(true);
    group->setExpanded(true);
    return group;
}

void blendIn(QAbstractItemView& view)
{
    view.setFrameShape(QFrame::NoFrame);
    view.setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    view.viewport()->setAutoFillBackground(false);
}

} // namespace sweepscope
