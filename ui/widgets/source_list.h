#pragma once

#include "ui/state/workspace.h"

#include <QWidget>

class QTreeWidget;

namespace sweepscope {

/// What is open. Delete, or the context menu, closes one source; F2 describes it.
class SourceList : public QWidget {
    Q_OBJECT
public:
    explicit SourceList(Workspace& workspace, QWidget* parent = nullptr);

    QSize sizeHint() const override { return {200, 50}; }
    QAction* describeAction() const { return m_describe; }

private:
    void describeCurrent();
    void rebuild();

    Workspace& m_workspace;
    QTreeWidget* m_tree;
    QAction* m_describe;
};

/// The last part of a path, or what the demo and standard input are called.
std::string sourceName(const std::string& path);

} // namespace sweepscope
