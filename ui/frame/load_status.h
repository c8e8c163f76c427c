#pragma once

#include "ui/workspace/workspace.h"

#include <QWidget>

namespace sweepscope {

/// A progress bar and Cancel, visible while sources load.
class LoadStatus : public QWidget {
    Q_OBJECT
public:
    explicit LoadStatus(Workspace& workspace, QWidget* parent = nullptr);
};

} // namespace sweepscope
