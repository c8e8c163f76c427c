#pragma once

#include "ui/workspace/explore_state.h"

#include <QWidget>

class QLineEdit;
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
    void applySearch();
    void applyTick(QTreeWidgetItem* item);

    ExploreState& m_state;
    /// Its facets are the tree's items, in order.
    ExploreViewPtr m_view;
    QLineEdit* m_search;
    QTreeWidget* m_tree;
    QPushButton* m_clearButton;
};

} // namespace sweepscope
