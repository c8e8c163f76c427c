#include "core/recipes/inferencex/arm_labels.h"

#include "core/recipes/measure.h"
#include "core/support/lists.h"
#include "core/support/text.h"

#include <fmt/format.h>

#include <array>

namespace sweepscope {
namespace {

using yaml::Node;

constexpr std::array<std::string_view, 3> roleKeys{"prefill", "decode", "worker"};

void readArmConcurrencies(const TextFilePtr& file, const Node& written, Arm& arm)
{
    arm.concurrenciesAt =
        locate(file, written, written.find("conc-list") ? "conc-list" : "conc-start").value_or(arm.at);
    for (const auto& item : written["conc-list"].items) {
        if (const auto concurrency = item->count()) {
            arm.concurrencies.push_back(*concurrency);
        }
    }
    const int start = written["conc-start"].count().value_or(0);
    const int end = written["conc-end"].count().value_or(0);
    if (arm.concurrencies.empty() && start > 0 && start <= end) {
        for (long concurrency = start; concurrency < end; concurrency *= 2) {
            arm.concurrencies.push_back(static_cast<int>(concurrency));
        }
        arm.concurrencies.push_back(end);
    }
}

RoleLabel labelOf(EngineRole role, const Location& section, const Node& written)
{
    const auto count = [&](std::string_view key) {
        return countAt(locate(section.file, written, key)).value_or(Count{1, section.defaulting(key, "1")});
    };
    const Location attention =
        locate(section.file, written, "dp-attn").value_or(section.defaulting("dp-attn", "false"));
    return {role,
            count("num-worker"),
            count("tp"),
            count("ep"),
            count("pp"),
            count("pcp-size"),
            {isOn(attention.value) ? 1 : 0, attention}};
}

/// Aggregated serving is written as one role with workers, and one without.
void readLabels(const TextFilePtr& file, const Node& written, Arm& arm)
{
    if (written["tp"].count()) {
        arm.labels.push_back(labelOf(EngineRole::Aggregated, arm.at, written));
        return;
    }
    for (const std::string_view key : roleKeys) {
        const auto section = locate(file, written, key);
        if (section && written[key]["tp"].count() && written[key]["num-worker"].count() != 0) {
            arm.labels.push_back(
                labelOf(key == "prefill" ? EngineRole::Prefill : EngineRole::Decode, *section, written[key]));
        }
    }
    if (arm.labels.size() == 1) {
        arm.labels.front().role = EngineRole::Aggregated;
    }
}

/// The settings are exported in order, so the last of a name counts.
void readVariables(const TextFilePtr& file, const Node& written, Arm& arm)
{
    for (const std::string_view role : roleKeys) {
        for (const auto& setting : written[role]["additional-settings"].items) {
            const auto equals = setting->text.find('=');
            if (equals != std::string::npos) {
                const std::string name = setting->text.substr(0, equals);
                arm.variables[name] = Location::named(file, setting->position, name,
                                                      std::string(trimmed(setting->text.substr(equals + 1))));
            }
        }
    }
    const auto pass = [&](const std::string& name, const std::optional<Location>& at, std::string_view fallback) {
        arm.variables.try_emplace(name, at.value_or(arm.at.defaulting(name, fallback)));
    };
    const Node& backend = written["kv-offload-backend"];
    pass("DCP_SIZE", locate(file, written, "dcp-size"), "1");
    pass("OFFLOADING", locate(file, written, "offloading"), "none");
    pass("KV_OFFLOADING", locate(file, written, "kv-offloading"), "none");
    pass("KV_OFFLOAD_BACKEND",
         backend.isMap() ? locate(file, backend, "name") : locate(file, written, "kv-offload-backend"), "");
}

/// The labels in a fixed order, less those that only restate a default.
std::string identityOf(const Node& written)
{
    std::vector<std::string> parts;
    for (const yaml::Entry* entry : written.effectiveEntries()) {
        const Node& value = *entry->value;
        const bool isDefault = isOneOf(entry->key, {"ep", "pp", "dcp-size", "pcp-size"})
                                   ? value.text == "1"
                                   : value.text == "none" || parseBool(value.text) == false;
        if (!entry->key.starts_with("conc-") && !isDefault) {
            parts.push_back(
                fmt::format("{}={}", entry->key, value.isMap() ? identityOf(value) : yaml::flowText(value)));
        }
    }
    std::ranges::sort(parts);
    return "{" + join(parts, ",") + "}";
}

} // namespace

Arm readArm(const TextFilePtr& file, const Node& sweep, const Node& arm)
{
    Arm result;
    result.at = Location::named(file, arm.position, "entry");
    readArmConcurrencies(file, arm, result);
    readLabels(file, arm, result);
    readVariables(file, arm, result);
    result.at.value = describe(result.labels);
    result.spec = arm["spec-decoding"].isScalar() ? arm["spec-decoding"].text : "none";
    result.offload = result.variables[arm.find("offloading") ? "OFFLOADING" : "KV_OFFLOADING"].value;
    result.identity = identityOf(arm);
    result.evalReference = locate(file, arm, "eval-srt-recipe");
    const Node& router = (arm["router"].isMap() ? arm : sweep)["router"];
    if (contains(router["name"].text, "dynamo")) {
        result.routerVersion = locate(file, router, "version");
    }
    const auto configFile = result.variables.find("CONFIG_FILE");
    result.reference =
        locate(file, arm, "srt-recipe").value_or(configFile == result.variables.end() ? result.at : configFile->second);
    return result;
}

} // namespace sweepscope
