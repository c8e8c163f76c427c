#pragma once

#include "core/analysis/dataset.h"
#include "ui/workspace/workspace.h"

#include <QWidget>

class QLabel;
class QTreeWidget;

namespace sweepscope {

/// The recipe that the selected point is joined to, with its findings and measured settings; or why there is none.
class RecipePane : public QWidget {
    Q_OBJECT
public:
    explicit RecipePane(Workspace& workspace);

    void setPoint(const Point* point, const Dataset& dataset);

private:
    void follow(const QString& link);

    Workspace& m_workspace;
    const RecipeJoin* m_join = nullptr;
    QLabel* m_summary;
    QTreeWidget* m_settings;
};

} // namespace sweepscope
