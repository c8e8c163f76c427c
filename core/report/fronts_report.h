#pragma once

#include "core/analysis/caveats.h"
#include "core/json/writer.h"
#include "core/report/table.h"

namespace sweepscope {

struct Fronts {
    Axes axes;
    std::vector<Panel> panels;
    std::vector<Caveat> caveats;
    /// The x at which each front is read off, if any.
    std::optional<double> readOffAt;
};

/// Members that other documents have too.
void writePanelKey(const PanelKey& panel, json::Writer& writer);
void writeCaveats(const std::vector<Caveat>& caveats, json::Writer& writer);

std::string frontsReport(const Fronts& fronts, const std::vector<Problem>& problems, OutputFormat format);

} // namespace sweepscope
