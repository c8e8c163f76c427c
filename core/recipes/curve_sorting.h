#pragma once

#include "core/recipes/sweep.h"

namespace sweepscope {

/// Sorts arms of one recipe each into curves, where no master config has done so.
class Workloads {
public:
    /// Arms share a curve only if they have the same `series`, and the same lengths or else dataset or client.
    void add(const std::string& series, Arm arm);

    /// Two calls that run one deployment at one load with different measured settings are a deliberate comparison, so
    /// they and their likes get a curve each. So does each recipe that measures accuracy.
    std::vector<Block> curves();

private:
    std::vector<Block> m_blocks;
    std::map<std::pair<std::string, std::string>, std::size_t> m_places;
};

} // namespace sweepscope
