#pragma once

#include "ui/workspace/workspace.h"

#include <QWidget>

class QAction;
class QTreeWidget;

namespace sweepscope {

/// What is open. Delete, or the context menu, closes one source; F2 describes it.
class SourceList : public QWidget {
    Q_OBJECT
public:
    /// Its + offers `opening`.
    SourceList(Workspace& workspace, const QList<QAction*>& opening);

    /// On the chosen source, or else the newest.
    const QList<QAction*>& labellingActions() const { return m_labelling; }

private:
    std::string currentPath() const;
    void rebuild();

    Workspace& m_workspace;
    QTreeWidget* m_tree;
    QList<QAction*> m_labelling;
};

} // namespace sweepscope
