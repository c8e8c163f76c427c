#pragma once

#include "ui/workspace/workspace.h"

#include <QElapsedTimer>
#include <QFileSystemWatcher>
#include <QObject>
#include <QTimer>

namespace sweepscope {

/// Has the workspace refreshed when a file of an open source is written, added or removed. It always polls, as NFS
/// sends no events and a folder sends none for a file that grows; events only make it look sooner.
class SourceWatcher : public QObject {
    Q_OBJECT
public:
    enum class Events : std::uint8_t { Used, Ignored };

    explicit SourceWatcher(Workspace& workspace, Events events = Events::Used, QObject* parent = nullptr);

private:
    QCoro::Task<> look();
    void lookSoon();
    void watchFolders(const std::vector<std::string>& folders);

    Workspace& m_workspace;
    Events m_events;
    QFileSystemWatcher m_watcher;
    QTimer m_timer;
    QElapsedTimer m_sinceRefresh;
    bool m_isLooking = false;
    bool m_heardOfMore = false;
};

} // namespace sweepscope
