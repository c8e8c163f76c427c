#pragma once

#include "ui/workspace/explore_state.h"

#include <QWidget>

class QLabel;
class QLineEdit;
class QListWidget;
class QPushButton;

namespace sweepscope {

/// A row for each front, under a search. A click or Enter shows one alone, or expands a hardware into its series.
class SeriesList : public QWidget {
    Q_OBJECT

public:
    explicit SeriesList(ExploreState& shown);

protected:
    void changeEvent(QEvent* event) override;

private:
    void rebuild();
    void applySearch();

    ExploreState& m_shown;
    /// Its legend is the rows.
    ExploreViewPtr m_view;
    QLabel* m_caption;
    QLineEdit* m_search;
    QPushButton* m_all;
    QListWidget* m_list;
};

} // namespace sweepscope
