#pragma once

#include "ui/state/explore_state.h"

#include <QWidget>

class QLabel;
class QTreeWidget;

namespace sweepscope {

/// The recipe that the selected point is joined to, with its findings and measured settings; or why there is none.
class RecipePane : public QWidget {
    Q_OBJECT
public:
    explicit RecipePane(ExploreState& state, QWidget* parent = nullptr);

    void showSelection();

private:
    void follow(const QString& link);

    ExploreState& m_state;
    QLabel* m_summary;
    QTreeWidget* m_settings;
};

} // namespace sweepscope
