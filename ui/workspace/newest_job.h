#pragma once

#include <functional>
#include <memory>

namespace sweepscope {

/// Runs work on a worker thread and hands its answer to the GUI thread, unless a newer job was started in the meantime
/// or this, and so its owner, is gone.
class NewestJob {
public:
    template <class Work, class Take>
    void start(Work work, Take take)
    {
        run([work = std::move(work), take = std::move(take)]() -> Delivery {
            auto answer = std::make_shared<std::invoke_result_t<Work>>(work());
            return [answer = std::move(answer), take] { take(std::move(*answer)); };
        });
    }

    /// No answer that is under way will be taken.
    void drop() { m_isPending.reset(); }
    bool isRunning() const { return m_isPending && *m_isPending; }

private:
    using Delivery = std::function<void()>;

    void run(std::function<Delivery()> work);

    /// Each job has its own, and holds it weakly.
    std::shared_ptr<bool> m_isPending;
};

} // namespace sweepscope
