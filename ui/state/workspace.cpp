#include "ui/state/workspace.h"

#include "core/sources/source.h"

#include <QCoroFuture>
#include <QtConcurrentRun>

#include <algorithm>

namespace sweepscope {

Workspace::Workspace(LoadRequest request, QObject* parent) : QObject(parent), m_request(std::move(request))
{
    m_request.paths.clear();
}

Workspace::~Workspace()
{
    if (m_progress) {
        m_progress->cancel();
    }
}

std::vector<std::string> Workspace::loadedPaths() const
{
    std::vector<std::string> paths;
    paths.reserve(m_dataset->sources.size());
    for (const SourceSummary& source : m_dataset->sources) {
        paths.push_back(source.path);
    }
    return paths;
}

void Workspace::open(const std::vector<std::string>& paths)
{
    std::vector<std::string> all = m_request.paths;
    if (std::ranges::count(all, demoPath) > 0 || std::ranges::count(paths, demoPath) > 0) {
        all.clear();
    }
    for (const std::string& path : paths) {
        if (std::ranges::count(all, path) == 0) {
            all.push_back(path);
        }
    }
    loadPaths(all);
}

void Workspace::close(const std::string& path)
{
    std::vector<std::string> rest = m_request.paths;
    std::erase(rest, path);
    loadPaths(rest);
}

void Workspace::closeAll()
{
    loadPaths({});
}

void Workspace::reload()
{
    loadPaths(m_request.paths);
}

void Workspace::cancel()
{
    if (m_progress) {
        std::exchange(m_progress, nullptr)->cancel();
        m_request.paths = loadedPaths();
        Q_EMIT loadingChanged();
    }
}

QCoro::Task<> Workspace::loadPaths(std::vector<std::string> paths)
{
    if (m_progress) {
        m_progress->cancel();
    }
    const auto progress = std::make_shared<Progress>();
    m_progress = progress;
    m_request.paths = std::move(paths);
    Q_EMIT loadingChanged();

    // Stored before it is awaited: g++ 12 destroys a lambda within a co_await twice.
    auto future = QtConcurrent::run(
        [request = m_request, progress] { return std::make_shared<const Dataset>(load(request, *progress)); });
    auto dataset = co_await future;
    // A newer load, Cancel and our own destruction all come down to this.
    if (progress->cancelled()) {
        co_return;
    }
    const bool sameSources = m_request.paths == loadedPaths();
    m_dataset = std::move(dataset);
    m_progress.reset();
    Q_EMIT datasetChanged(sameSources);
    Q_EMIT loadingChanged();
}

} // namespace sweepscope
