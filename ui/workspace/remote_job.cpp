#include "ui/workspace/remote_job.h"

#include <QMetaObject>
#include <QThread>

namespace sweepscope {

RemoteJob::RemoteJob(QObject* parent) : QObject(parent) {}

RemoteJob::~RemoteJob()
{
    if (m_thread) {
        cancel();
        m_thread->wait();
    }
}

void RemoteJob::start(std::function<void(remote::Activity&)> work)
{
    if (isRunning()) {
        return;
    }
    m_activity = std::make_unique<remote::Activity>();
    m_thread.reset(QThread::create([work = std::move(work), activity = m_activity.get()] { work(*activity); }));
    connect(m_thread.get(), &QThread::finished, this, [this] {
        m_thread->wait();
        m_thread.reset();
        Q_EMIT runningChanged();
    });
    m_thread->start();
    Q_EMIT runningChanged();
}

void RemoteJob::post(std::function<void()> call)
{
    QMetaObject::invokeMethod(this, std::move(call), Qt::QueuedConnection);
}

void RemoteJob::cancel()
{
    m_activity->cancel();
}

} // namespace sweepscope
