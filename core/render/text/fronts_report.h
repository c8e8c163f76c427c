#pragma once

#include "core/analysis/caveats.h"
#include "core/render/text/table.h"
#include "core/support/json/writer.h"

namespace sweepscope {

struct Fronts {
    Axes axes;
    std::vector<Panel> panels;
    std::vector<Caveat> caveats;
    /// The x at which each front is read off, if any.
    std::optional<double> readOffAt;
    std::vector<Limit> limits = {};
};

/// Members that other documents have too.
void writePanelKey(const PanelKey& panel, json::Writer& writer);
/// Nothing if there are none.
void writeLimits(const std::vector<Limit>& limits, json::Writer& writer);
void writeCaveats(const std::vector<Caveat>& caveats, json::Writer& writer);

/// Written as it is made, as it can run to hundreds of megabytes.
void writeFrontsAsJson(const Fronts& fronts, const std::vector<Problem>& problems, std::ostream& out);

/// As text, Markdown or CSV.
std::string frontsReport(const Fronts& fronts, OutputFormat format);

} // namespace sweepscope
