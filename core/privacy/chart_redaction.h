#pragma once

#include "core/plot/presentation.h"

namespace sweepscope {

/// Cleans every text that an image of the chart shows. Returns what was taken out, as Redactor::report does.
std::vector<std::string> redact(Chart& chart, Presentation& presentation);

} // namespace sweepscope
