#pragma once

#include "core/report/table.h"
#include "core/run/prepared_run.h"

namespace sweepscope {

/// Each command and point, and whatever stands in the way of running them. No secret is shown.
std::string planPreview(const PreparedRun& run, OutputFormat format);

} // namespace sweepscope
