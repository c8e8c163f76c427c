#pragma once

#include "core/bench/runner/runner.h"

#include <QObject>
#include <QThread>
#include <QTimer>

#include <memory>

namespace sweepscope {

/// One local run at a time, on a thread of its own, so that nothing that the window does reaches its timing.
class RunLauncher : public QObject {
    Q_OBJECT
public:
    explicit RunLauncher(QObject* parent = nullptr);
    /// Kills what still runs.
    ~RunLauncher() override;

    /// With sbatch's arguments, even none, it goes to Slurm.
    void start(std::shared_ptr<const PreparedRun> run, const std::string& folder, RunMode mode,
               const std::optional<CommandLine>& sbatch);
    /// Asks the server to stop; a second time, kills it.
    void cancel();

    bool isRunning() const { return m_thread != nullptr; }
    bool isCancelling() const;

Q_SIGNALS:
    /// Ten times a second, with what has come since.
    void advanced(const sweepscope::RunStatus& status, const QStringList& events, const QStringList& log);
    void ended(const sweepscope::Result<sweepscope::RunState>& result);

private:
    struct Mailbox;

    void deliver();
    void finish();

    std::unique_ptr<Mailbox> m_mailbox;
    std::unique_ptr<QThread> m_thread;
    QTimer m_timer;
};

} // namespace sweepscope
