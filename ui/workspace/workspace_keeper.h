#pragma once

#include "core/analysis/view.h"
#include "core/support/problem.h"
#include "ui/workspace/workspace.h"

#include <QObject>
#include <QThreadPool>
#include <QTimer>

class QSettings;

namespace sweepscope {

/// Saves the workspace beside the settings soon after each change, and brings it back.
class WorkspaceKeeper : public QObject {
    Q_OBJECT

public:
    WorkspaceKeeper(Workspace& workspace, const QSettings& settings);

    /// Comes back to the last workspace, with `asked` laid over its view. Without `withSources` only its plan does,
    /// and the rest is put aside. Fails, with a sentence for the user, if it cannot be read.
    Outcome<void> resume(bool withSources, const View& asked);

    /// The one that was last put aside for other sources.
    bool hasEarlier() const;
    /// Exchanges the two.
    Outcome<void> reopenEarlier();
    /// For when all that is open is about to be replaced.
    void putAside();

    /// At once, and for the last time.
    void finish();

    /// Pastes that a command is to read are written there.
    QString pasteFolder() const { return m_stem + "-pastes"; }

Q_SIGNALS:
    void savingFailed(const QString& cause);

private:
    std::string currentFile() const { return m_stem.toStdString() + "-workspace.json"; }
    std::string earlierFile() const { return m_stem.toStdString() + "-workspace-earlier.json"; }
    void save(const std::string& path);
    void adopt(WorkspaceState state);

    Workspace& m_workspace;
    QString m_stem;
    QTimer m_pause;
    /// Of one thread, so that the newest state is written last.
    QThreadPool m_writer;
};

} // namespace sweepscope
