#include "core/run/worker.h"

namespace sweepscope {

QThreadPool& runThreads()
{
    static QThreadPool pool;
    return pool;
}

} // namespace sweepscope
