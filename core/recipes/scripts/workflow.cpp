#include "core/recipes/scripts/workflow.h"

#include "core/support/text.h"

#include <fmt/ranges.h>

namespace sweepscope {
namespace {

/// What the workflow adds to isl + osl for the server's context.
constexpr long contextMargin = 256;

} // namespace

Environment environmentOf(const Sweep& sweep, const Block& block)
{
    return {{"MODEL", sweep.model},
            {"MODEL_PREFIX", sweep.modelPrefix},
            {"EXP_NAME", sweep.modelPrefix + "_run"},
            {"FRAMEWORK", sweep.framework},
            {"PRECISION", sweep.precision},
            {"IS_MULTINODE", sweep.isMultinode ? "true" : "false"},
            {"IS_AGENTIC", block.isAgentic ? "1" : "0"},
            {"SCENARIO_SUBDIR", block.isAgentic ? "agentic/" : "fixed_seq_len/"},
            {"RANDOM_RANGE_RATIO", std::string(workflowRangeRatio)},
            {"RUN_EVAL", "false"},
            {"EVAL_ONLY", "false"}};
}

Environment environmentOf(const Sweep& sweep, const Block& block, const Arm& arm, const std::vector<int>& concurrencies)
{
    Environment environment = environmentOf(sweep, block);
    environment.insert({{"CONC", concurrencies.empty() ? "" : std::to_string(concurrencies.front())},
                        {"CONC_LIST", fmt::format("{}", fmt::join(concurrencies, " "))},
                        {"SPEC_DECODING", arm.spec}});
    if (sweep.image) {
        environment["IMAGE"] = sweep.image->value;
    }
    if (block.isl && block.osl) {
        environment.insert({{"ISL", std::to_string(block.isl->value)},
                            {"OSL", std::to_string(block.osl->value)},
                            {"MAX_MODEL_LEN", std::to_string(contextMargin + block.isl->value + block.osl->value)}});
    }
    for (const RoleLabel& label : sweep.isMultinode ? arm.labels : std::vector<RoleLabel>()) {
        const std::string role = label.role == EngineRole::Decode ? "DECODE_" : "PREFILL_";
        environment.insert({{role + "NUM_WORKERS", std::to_string(label.workers.value)},
                            {role + "TP", std::to_string(label.tp.value)},
                            {role + "EP", std::to_string(label.ep.value)},
                            {role + "DP_ATTN", label.dpAttention.value != 0 ? "true" : "false"}});
    }
    for (const RoleLabel& label : sweep.isMultinode ? std::vector<RoleLabel>() : arm.labels) {
        environment.insert({{"TP", std::to_string(label.tp.value)},
                            {"EP_SIZE", std::to_string(label.ep.value)},
                            {"PP_SIZE", std::to_string(label.pp.value)},
                            {"PCP_SIZE", std::to_string(label.pcp.value)},
                            {"DP_ATTENTION", label.dpAttention.value != 0 ? "true" : "false"}});
    }
    for (const auto& [name, at] : arm.variables) {
        environment[name] = at.value;
    }
    return environment;
}

std::set<std::string> workflowVariables()
{
    const auto names = split("CONC CONFIG_FILE DCP_SIZE DISAGG DP_ATTENTION DURATION EP_SIZE HF_HUB_CACHE IMAGE ISL "
                             "KV_OFFLOADING KV_OFFLOAD_BACKEND MAX_MODEL_LEN MODEL MODEL_PATH OFFLOADING OSL PCP_SIZE "
                             "PORT PP_SIZE RANDOM_RANGE_RATIO RESULT_DIR RESULT_FILENAME SPEC_DECODING "
                             "TOTAL_CPU_DRAM_GB TP",
                             " ");
    return {names.begin(), names.end()};
}

} // namespace sweepscope
