#pragma once

#include "ui/state/explore_state.h"

#include <QWidget>

class QPushButton;
class QTreeWidget;
class QTreeWidgetItem;

namespace sweepscope {

/// Check boxes with counts for each field in which the points differ. With none ticked, a field lets all through.
class FacetPanel : public QWidget {
    Q_OBJECT
public:
    explicit FacetPanel(ExploreState& state, QWidget* parent = nullptr);

private:
    void showView();
    void rebuild();
    void applyTick(QTreeWidgetItem* item);

    ExploreState& m_state;
    /// Its facets are the tree's items, in order.
    ExploreViewPtr m_view;
    QTreeWidget* m_tree;
    QPushButton* m_clearButton;
};

} // namespace sweepscope
