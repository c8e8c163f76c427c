#pragma once

#include "ui/workspace/page.h"
#include "ui/workspace/workspace.h"

#include <QWidget>

namespace sweepscope {

/// A button for each page, with its icon and count.
class Rail : public QWidget {
    Q_OBJECT

public:
    Rail(Workspace& workspace, const QList<Page*>& pages);

    void refresh();

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    class Button;

    Workspace& m_workspace;
    std::vector<Button*> m_buttons;
};

} // namespace sweepscope
