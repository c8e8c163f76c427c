#include "ui/runs/run_launcher.h"

#include "core/bench/slurm/slurm_run.h"
#include "core/support/lines.h"
#include "ui/qt_text.h"

#include <QThread>

#include <mutex>
#include <utility>

namespace sweepscope {

/// What the run's thread leaves for the window's. A signal for each line would let a talkative server flood that.
struct RunLauncher::Mailbox {
    RunControl control;
    std::mutex mutex;
    RunStatus status;
    QStringList events;
    QStringList log;
    Result<RunState> result;

    void post(QStringList& lines, const std::string& line)
    {
        constexpr qsizetype mostLines = 1000;
        constexpr std::size_t longestLine = 2000;
        const std::scoped_lock lock(mutex);
        lines << plain(asSeen(shortened(line, longestLine)));
        if (lines.size() > mostLines) {
            lines.removeFirst();
        }
    }
};

RunLauncher::RunLauncher(QObject* parent) : QObject(parent)
{
    m_timer.setInterval(100);
    connect(&m_timer, &QTimer::timeout, this, &RunLauncher::deliver);
}

RunLauncher::~RunLauncher()
{
    if (m_thread) {
        m_mailbox->control.stop.cancel();
        m_mailbox->control.hurry.cancel();
        m_thread->wait();
    }
}

void RunLauncher::start(std::shared_ptr<const PreparedRun> run, const std::string& folder, RunMode mode,
                        const std::optional<CommandLine>& sbatch)
{
    if (isRunning()) {
        return;
    }
    m_mailbox = std::make_unique<Mailbox>();
    m_thread.reset(QThread::create([run = std::move(run), folder, mode, sbatch, mailbox = m_mailbox.get()] {
        const RunListener listener{[mailbox](const RunStatus& status) {
                                       const std::scoped_lock lock(mailbox->mutex);
                                       mailbox->status = status;
                                   },
                                   [mailbox](const std::string& event) { mailbox->post(mailbox->events, event); },
                                   [mailbox](const std::string& line) { mailbox->post(mailbox->log, line); }};
        mailbox->result = sbatch ? slurm::performRun(*run, folder, mode, *sbatch, listener, mailbox->control)
                                 : performRun(*run, folder, mode, listener, mailbox->control);
    }));
    connect(m_thread.get(), &QThread::finished, this, &RunLauncher::finish);
    m_thread->start();
    m_timer.start();
}

void RunLauncher::cancel()
{
    if (isRunning()) {
        (isCancelling() ? m_mailbox->control.hurry : m_mailbox->control.stop).cancel();
    }
}

bool RunLauncher::isCancelling() const
{
    return isRunning() && m_mailbox->control.stop.cancelled();
}

void RunLauncher::deliver()
{
    std::unique_lock lock(m_mailbox->mutex);
    const RunStatus status = m_mailbox->status;
    const QStringList events = std::exchange(m_mailbox->events, {});
    const QStringList log = std::exchange(m_mailbox->log, {});
    lock.unlock();
    Q_EMIT advanced(status, events, log);
}

void RunLauncher::finish()
{
    m_thread->wait();
    m_timer.stop();
    deliver();
    m_thread.reset();
    const Result<RunState> result = m_mailbox->result;
    Q_EMIT ended(result);
}

} // namespace sweepscope
