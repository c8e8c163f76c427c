#pragma once

#include <QTreeWidget>

class QAbstractItemView;
class QTreeWidgetItem;

namespace sweepscope {

/// A list of names and values in groups, whose column `stretched` takes the room that the other leaves.
QTreeWidget* makeTwoColumnTree(const QString& accessibleName, int stretched);

/// A bold row that spans the tree, open from the start.
QTreeWidgetItem* addGroup(QTreeWidget& tree, const QString& heading);

/// Takes away its frame and its own background.
void blendIn(QAbstractItemView& view);

} // namespace sweepscope
