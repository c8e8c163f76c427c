#include "ui/workspace/newest_job.h"

#include <QCoroFuture>
#include <QCoroTask>
#include <QFuture>
#include <QtConcurrentRun>

namespace sweepscope {
namespace {

QCoro::Task<> deliverIfNewest(QFuture<std::function<void()>> future, std::weak_ptr<bool> job)
{
    const std::function<void()> deliver = co_await future;
    if (const auto isPending = job.lock()) {
        *isPending = false;
        deliver();
    }
}

} // namespace

void NewestJob::run(std::function<Delivery()> work)
{
    m_isPending = std::make_shared<bool>(true);
    deliverIfNewest(QtConcurrent::run(std::move(work)), m_isPending);
}

} // namespace sweepscope
