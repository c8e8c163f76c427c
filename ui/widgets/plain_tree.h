#pragma once

#include <QTreeWidget>

class QLabel;

namespace sweepscope {

/// A list of names and values in groups, whose column `stretched` takes the room that the other leaves.
QTreeWidget* makeTwoColumnTree(const QString& accessibleName, int stretched);

/// A bold row that spans the tree, open from the start.
QTreeWidgetItem* addGroup(QTreeWidget& tree, const QString& heading);

/// Rich text above or below such a list.
QLabel* makeWrappingLabel(const QString& accessibleName);

} // namespace sweepscope
