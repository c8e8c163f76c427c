#include "ui/widgets/plain_tree.h"

#include <QHeaderView>
#include <QLabel>

namespace sweepscope {

QTreeWidget* makeTwoColumnTree(const QString& accessibleName, int stretched)
{
    auto* tree = new QTreeWidget;
    tree->setAccessibleName(accessibleName);
    tree->setColumnCount(2);
    tree->setHeaderHidden(true);
    tree->setIndentation(12);
    tree->setTextElideMode(Qt::ElideMiddle);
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

QLabel* makeWrappingLabel(const QString& accessibleName)
{
    auto* label = new QLabel;
    label->setAccessibleName(accessibleName);
    label->setWordWrap(true);
    label->setTextFormat(Qt::RichText);
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    // A long word must not widen the dock.
    label->setMinimumWidth(100);
    return label;
}

} // namespace sweepscope
