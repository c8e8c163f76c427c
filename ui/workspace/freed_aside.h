#pragma once

#include <QThreadPool>

#include <memory>

namespace sweepscope {

/// Shares something that is slow to free. Whoever lets go of it last, a worker does that.
template <class T>
std::shared_ptr<const T> freedAside(T value)
{
    return {new T(std::move(value)), [](const T* owned) {
                QThreadPool* pool = QThreadPool::globalInstance();
                if (pool == nullptr || !pool->tryStart([owned] { delete owned; })) {
                    delete owned;
                }
            }};
}

} // namespace sweepscope
