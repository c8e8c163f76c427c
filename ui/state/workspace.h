#pragma once

#include "core/sources/loader.h"

#include <QCoroTask>
#include <QObject>

namespace sweepscope {

/// The open sources. They are read off the GUI thread; until a load ends, the previous dataset stays.
class Workspace : public QObject {
    Q_OBJECT
public:
    /// `request` gives the assignments and hardware files for every load.
    explicit Workspace(LoadRequest request, QObject* parent = nullptr);
    ~Workspace() override;

    /// Adds to what is open. Real results and the demo replace each other.
    void open(const std::vector<std::string>& paths);
    void close(const std::string& path);
    void closeAll();
    void reload();
    void cancel();

    const std::shared_ptr<const Dataset>& dataset() const { return m_dataset; }
    bool isLoading() const { return m_progress != nullptr; }
    double progress() const { return m_progress ? m_progress->fraction() : 0; }

Q_SIGNALS:
    void loadingChanged();
    /// `sameSources` after a reload.
    void datasetChanged(bool sameSources);

private:
    QCoro::Task<> loadPaths(std::vector<std::string> paths);
    std::vector<std::string> loadedPaths() const;

    /// Its paths are those of the newest load, finished or not.
    LoadRequest m_request;
    std::shared_ptr<const Dataset> m_dataset = std::make_shared<const Dataset>();
    std::shared_ptr<Progress> m_progress;
};

} // namespace sweepscope
