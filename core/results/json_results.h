#pragma once

#include "core/base/progress.h"
#include "core/results/file_reading.h"

namespace sweepscope {

/// Hands each JSON record of the file to the reader that recognises it.
void readJsonResults(FileReading& reading, Progress& progress);

} // namespace sweepscope
