#include "tests/support/catch.h"
#include "ui/workspace/newest_job.h"

#include <QCoreApplication>
#include <QSemaphore>
#include <QThreadPool>

namespace sweepscope::test {

TEST_CASE("only the newest job's answer is taken, and none once its owner is gone", "[ui]")
{
    std::vector<int> taken;
    QSemaphore mayAnswer;
    const auto start = [&](NewestJob& job, int answer) {
        job.start(
            [answer, &mayAnswer] {
                mayAnswer.acquire();
                return answer;
            },
            [&taken](int given) { taken.push_back(given); });
    };
    NewestJob kept;
    NewestJob dropped;
    auto destroyed = std::make_unique<NewestJob>();
    start(kept, 1);
    start(kept, 2);
    start(dropped, 3);
    start(*destroyed, 4);
    dropped.drop();
    destroyed.reset();
    CHECK(kept.isRunning());
    CHECK_FALSE(dropped.isRunning());
    mayAnswer.release(4);
    QThreadPool::globalInstance()->waitForDone();
    QCoreApplication::processEvents();
    CHECK(taken == std::vector{2});
    CHECK_FALSE(kept.isRunning());
}

} // namespace sweepscope::test
