#pragma once

#include "core/remote/fetch.h"
#include "ui/workspace/workspace.h"
#include "ui/workspace/workspace_keeper.h"

#include <QObject>

class QMainWindow;
class QSettings;

namespace sweepscope {

/// Open URL and Review Pull Request. Each fetch goes on in the status bar, and opens its folder once that has results.
class RemoteActions : public QObject {
    Q_OBJECT
public:
    RemoteActions(Workspace& workspace, WorkspaceKeeper& keeper, QSettings& settings, QMainWindow& window);

    /// Nothing is fetched until the dialog is accepted. With no `url`, it offers the last one.
    void askForUrl(const QString& url);
    void askToReview();

Q_SIGNALS:
    void folderFetched(const QString& folder);

private:
    void startFetch(const remote::FetchRequest& request, const remote::Services& services);
    void tellOfEnd(const tl::expected<remote::Fetched, remote::RemoteError>& fetched);

    Workspace& m_workspace;
    WorkspaceKeeper& m_keeper;
    QSettings& m_settings;
    QMainWindow& m_window;
    QString m_lastUrl;
    /// The folders that are being written.
    std::set<std::string> m_busy;
};

} // namespace sweepscope
