#include "core/lint/rule.h"
#include "core/support/lists.h"
#include "core/support/text.h"

namespace sweepscope {
namespace {

/// It lengthens the context, or only says where weights are kept.
bool removesNoWork(std::string_view key)
{
    return contains(key, ".rope-") || key.ends_with(".max-position-embeddings") || contains(key, "offload");
}

void checkArchitectureOverride(Inspection& inspection)
{
    for (const Recipe* recipe : inspection.block().recipes()) {
        for (const Worker& worker : recipe->workers) {
            const std::string prefix = keyOf(worker.role, "hf-overrides.");
            const auto& values = recipe->written.values;
            std::vector<std::string> names;
            std::vector<Location> locations;
            for (auto entry = values.lower_bound(prefix); entry != values.end() && entry->first.starts_with(prefix);
                 ++entry) {
                if (!removesNoWork(entry->first)) {
                    names.push_back(entry->second.setting);
                    locations.push_back(entry->second);
                }
            }
            if (!names.empty()) {
                inspection.report(isAmong("index_topk_freq", names) ? Severity::Error : Severity::Warning, {recipe},
                                  "the model's configuration is overridden in " + join(names, ", "), locations);
            }
        }
    }
}

} // namespace

extern const Rule architectureOverride{
    .id = "architecture-override",
    .severity = "error for `index_topk_freq`; otherwise warning",
    .catches = "`--hf-overrides` or `--json-model-override-args` alters the model",
    .why = "The server may then do less work than the model that the results name.",
    .fix = "Remove the override, or waive this with the reason why the work is the same.",
    .details = "Overrides that only lengthen the context (`rope_scaling`, `rope_parameters`, `rope_theta`, "
               "`max_position_embeddings`) or that offload weights remove no work, and are not reported.",
    .setsPointsApart = true,
    .check = checkArchitectureOverride,
};

} // namespace sweepscope
