#pragma once

#include "core/remote/activity.h"

#include <QObject>
#include <QThread>

#include <functional>
#include <memory>

namespace sweepscope {

/// Work on the network, on a thread of its own: it may last for hours, which the pool's few threads must not.
class RemoteJob : public QObject {
    Q_OBJECT
public:
    explicit RemoteJob(QObject* parent = nullptr);
    /// Cancels the work, and waits for it.
    ~RemoteJob() override;

    /// Does nothing while it is running.
    void start(std::function<void(remote::Activity&)> work);
    /// For the work: has `call` run on the window's thread, unless this is gone by then.
    void post(std::function<void()> call);
    void cancel();

    bool isRunning() const { return m_thread != nullptr; }
    const remote::Activity& activity() const { return *m_activity; }

Q_SIGNALS:
    void runningChanged();

private:
    std::unique_ptr<remote::Activity> m_activity = std::make_unique<remote::Activity>();
    std::unique_ptr<QThread> m_thread;
};

} // namespace sweepscope
