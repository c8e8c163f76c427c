#pragma once

#include <condition_variable>
#include <functional>
#include <limits>
#include <mutex>
#include <optional>

// Work on all cores whose result is the same as on one. An exception on any thread is thrown to the caller.
namespace sweepscope {

/// Calls `work` once on each of up to `most` threads, the caller's among them. Within such work, only on that one.
void onEachCore(std::size_t most, const std::function<void()>& work);

/// Calls `work` for each index below `count`, in any order. A thread is worth starting for `grain` of them.
void forEachIndex(std::size_t count, std::size_t grain, const std::function<void(std::size_t)>& work);

/// `take` gives batches until it gives nothing, and `keep` gets them in that order; each is called by one thread at a
/// time. In between, `work` does to many at once whatever takes long.
template <class Take, class Work, class Keep>
void inOrder(const Take& take, const Work& work, const Keep& keep)
{
    std::mutex taking;
    std::mutex keeping;
    std::condition_variable turn;
    std::size_t taken = 0;
    std::size_t kept = 0;
    bool hasFailed = false;
    const auto step = [&] {
        std::unique_lock lock(taking);
        auto batch = take();
        const std::size_t place = taken++;
        lock.unlock();
        if (batch) {
            work(*batch);
        }
        lock = std::unique_lock(keeping);
        turn.wait(lock, [&] { return kept == place || hasFailed; });
        if (batch && !hasFailed) {
            keep(*batch);
        }
        ++kept;
        turn.notify_all();
        return batch && !hasFailed;
    };
    onEachCore(std::numeric_limits<std::size_t>::max(), [&] {
        try {
            while (step()) {
            }
        } catch (...) {
            const std::scoped_lock lock(keeping);
            hasFailed = true;
            turn.notify_all();
            throw;
        }
    });
}

} // namespace sweepscope
