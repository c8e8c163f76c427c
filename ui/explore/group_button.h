#pragma once

#include "ui/workspace/explore_state.h"

#include <QPushButton>

class QMenu;

namespace sweepscope {

/// Chooses the labels, tags or sources whose values make a series.
class GroupButton : public QPushButton {
    Q_OBJECT

public:
    explicit GroupButton(ExploreState& shown);

private:
    void fill(QMenu& menu);
    void group(const std::vector<Field>& fields);

    ExploreState& m_shown;
};

} // namespace sweepscope
