#pragma once

#include "core/model/eval.h"
#include "core/support/yaml/node.h"

#include <map>

namespace sweepscope {

/// The least score of each task, as InferenceX's thresholds file has them: under `default` and `models`.
class AccuracyFloors {
public:
    /// A bare mapping from tasks to floors stands for `default`. An entry that is wrong is a problem of `path`.
    static AccuracyFloors read(const yaml::Node& root, const std::string& path, std::vector<Problem>& problems);
    /// InferenceX's own check holds a task that its file does not name to this.
    static constexpr double usualFloor = 0.85;

    void setForOtherTasks(Cited floor) { m_floors[{}] = std::move(floor); }
    std::optional<Cited> of(const Eval& eval) const;

private:
    /// By model and task; an empty one stands for any.
    std::map<std::pair<std::string, std::string>, Cited> m_floors;
};

} // namespace sweepscope
