#include "ui/workspace/source_watcher.h"

#include <QCoroFuture>
#include <QPointer>
#include <QSet>
#include <QtConcurrentRun>

#include <algorithm>

namespace sweepscope {
namespace {

constexpr int soonMs = 60;
constexpr int pollMs = 400;
/// A large or slow folder is polled less often, so that this takes about a tenth of the time.
constexpr int restPerLook = 9;
/// An awaited file that never changes again must still come to be reported.
constexpr int awaitedMs = 5000;
/// The system allows a user only so many watches.
constexpr std::size_t mostWatchedFolders = 2000;

} // namespace

SourceWatcher::SourceWatcher(Workspace& workspace, Events events, QObject* parent)
    : QObject(parent), m_workspace(workspace), m_events(events)
{
    m_timer.setSingleShot(true);
    m_timer.start(pollMs);
    m_sinceRefresh.start();
    connect(&m_timer, &QTimer::timeout, this, [this] { look(); });
    connect(&m_watcher, &QFileSystemWatcher::directoryChanged, this, &SourceWatcher::lookSoon);
}

void SourceWatcher::lookSoon()
{
    m_heardOfMore = true;
    if (!m_isLooking && m_timer.remainingTime() > soonMs) {
        m_timer.start(soonMs);
    }
}

QCoro::Task<> SourceWatcher::look()
{
    const std::vector<std::string> paths = m_workspace.request().paths;
    if (m_workspace.loader().isBusy() || paths.empty()) {
        m_timer.start(paths.empty() ? pollMs : soonMs);
        co_return;
    }
    m_isLooking = true;
    m_heardOfMore = false;
    QElapsedTimer duration;
    duration.start();
    const QPointer<SourceWatcher> self(this);
    auto future = QtConcurrent::run(surveyOf, paths);
    const Survey survey = co_await future;
    if (!self) {
        co_return;
    }
    m_isLooking = false;
    const int rest = static_cast<int>(std::clamp<qint64>(restPerLook * duration.elapsed(), pollMs, 10'000));
    m_timer.start(m_heardOfMore ? soonMs : rest);
    watchFolders(survey.folders);

    const bool isTimeToAskAgain = !m_workspace.dataset()->awaitedFiles.empty() && m_sinceRefresh.hasExpired(awaitedMs);
    if (paths == m_workspace.request().paths &&
        (survey.digest != m_workspace.loader().loaded().survey.digest || isTimeToAskAgain)) {
        m_sinceRefresh.start();
        m_workspace.refresh();
    }
}

void SourceWatcher::watchFolders(const std::vector<std::string>& folders)
{
    QSet<QString> wanted;
    for (std::size_t i = 0; m_events == Events::Used && i < std::min(folders.size(), mostWatchedFolders); ++i) {
        wanted << QString::fromStdString(folders[i]);
    }
    const QStringList list = m_watcher.directories();
    const QSet<QString> watched(list.begin(), list.end());
    if (const QSet<QString> gone = watched - wanted; !gone.empty()) {
        m_watcher.removePaths(gone.values());
    }
    if (const QSet<QString> added = wanted - watched; !added.empty()) {
        m_watcher.addPaths(added.values());
    }
}

} // namespace sweepscope
