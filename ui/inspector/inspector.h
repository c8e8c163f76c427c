#pragma once

#include "ui/inspector/pair_view.h"
#include "ui/inspector/point_view.h"
#include "ui/widgets/card.h"
#include "ui/workspace/page.h"
#include "ui/workspace/workspace.h"

namespace sweepscope {

/// Shows what the page has selected: one point, or two side by side.
class Inspector : public Card {
    Q_OBJECT

public:
    explicit Inspector(Workspace& workspace);

    void inspect(Inspected inspected);
    bool isEmpty() const { return m_inspected.sides.empty(); }

Q_SIGNALS:
    void closeRequested();

protected:
    void changeEvent(QEvent* event) override;

private:
    void showInspected();

    Inspected m_inspected;
    PointView* m_point;
    PairView* m_pair;
};

} // namespace sweepscope
