#pragma once

#include "core/base/progress.h"
#include "core/results/point.h"

namespace sweepscope {

struct FileResults {
    std::vector<Point> points;
    std::vector<Problem> problems;
    /// Whether any record was damaged, as against merely of no known format.
    bool damaged = false;
};

/// Reads every record that some reader recognises by its content. A bad record costs only itself.
FileResults readResults(const std::shared_ptr<const SourceFile>& file, std::string_view text, Progress& progress);

/// The formats that readResults knows, as a phrase for messages.
std::string_view knownFormats();

} // namespace sweepscope
