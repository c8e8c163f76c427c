#include "core/bench/plan/arm_reader.h"

#include "core/bench/plan/placeholders.h"
#include "core/model/point.h"
#include "core/support/lists.h"
#include "core/support/shell/text.h"
#include "core/support/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace sweepscope {
namespace {

constexpr auto armKeys =
    std::to_array<std::string_view>({"append", "serve", "env", "headers", "dp-rank-roundrobin", "hardware", "gpus",
                                     "precision", "framework", "spec", "image"});
constexpr auto serverPlaceholders = std::to_array<std::string_view>({"port", "host", "model", "arm"});

void overlayHeaders(const Section& section, PlanArm& arm)
{
    for (auto& [name, value] : section.namedTexts("headers")) {
        const bool isName = !name.empty() && std::ranges::all_of(name, [](char c) {
            return isLetter(c) || isDigit(c) || c == '-' || c == '_';
        });
        if (!isName || printable(value) != value) {
            section.complain("headers", "a header's name is letters, digits and dashes, and its value one line");
        } else if (lowercase(name) == "authorization") {
            section.complain("headers",
                             "a key is never written in a plan: name its environment variable with api-key-env");
        }
        std::erase_if(arm.headers,
                      [key = lowercase(name)](const auto& header) { return lowercase(header.first) == key; });
        arm.headers[name] = std::move(value);
    }
}

/// What the plan says for all arms, and then each arm for itself.
void overlay(const Section& section, PlanArm& arm)
{
    if (section.has("serve")) {
        arm.serve = section.command("serve", serverPlaceholders);
        if (arm.serve.empty()) {
            section.complain("serve", "serve needs the command that starts the server");
        } else if (contains(arm.serve.front(), "=")) {
            section.complain("serve", "serve starts with a program; variables go under env");
        }
    }
    for (auto& [name, value] : section.namedTexts("env")) {
        section.checkPlaceholders("env", value, serverPlaceholders);
        arm.env[name] = std::move(value);
    }
    overlayHeaders(section, arm);
    if (const auto ranks = section.count("dp-rank-roundrobin", {0, 4096})) {
        arm.ranks = *ranks == 0 ? std::nullopt : ranks;
    }
    ServerLabels& labels = arm.labels;
    for (const auto& [key, label] : {std::pair("hardware", &labels.hardware), std::pair("precision", &labels.precision),
                                     std::pair("framework", &labels.framework), std::pair("spec", &labels.spec),
                                     std::pair("image", &labels.image)}) {
        *label = section.has(key) ? section.text(key) : *label;
    }
    labels.gpus = section.has("gpus") ? section.count("gpus", {1, 100'000}) : labels.gpus;
}

void settlePort(const Section& root, const console::Launch& launch, PlanArm& arm)
{
    CommandLine everywhere = arm.serve;
    for (const auto& [name, value] : arm.env) {
        everywhere.push_back(value);
    }
    if (usesPlaceholder(everywhere, "port")) {
        return;
    }
    if (const auto port = asCount(parseNumber(launch.first({"port"}))); port && Range{1, 65'535}.holds(*port)) {
        arm.fixedPort = port;
    } else if (startsEngineDirectly(arm.serve)) {
        arm.serve.insert(arm.serve.end(), {"--port", "{{port}}"});
    } else {
        root.complain("serve", "serve must say where the server's port goes, as in --port {{port}}");
    }
}

void complete(const Section& root, PlanArm& arm)
{
    if (arm.serve.empty()) {
        return;
    }
    const console::Launch launch = launchOf(arm.serve);
    settlePort(root, launch, arm);
    if (arm.labels.framework.empty() || launch.framework == simulatedFramework) {
        arm.labels.framework = launch.framework;
    }
    if (arm.labels.spec.empty()) {
        arm.labels.spec = speculationOf(launch);
    }
}

} // namespace

bool isSimulated(const PlanArm& arm)
{
    return arm.labels.framework == simulatedFramework;
}

void readServers(const Section& root, Plan& plan)
{
    plan.host = root.has("host") ? root.text("host") : plan.host;
    if (plan.host.empty() || plan.host.find_first_of("/@?# ") != std::string::npos) {
        root.complain("host", "host should be a name or an address alone");
    }
    plan.stop = root.command("stop", serverPlaceholders);

    PlanArm shared;
    shared.serve = root.has("endpoint") ? CommandLine() : shell::splitArguments(defaultServer);
    overlay(root, shared);
    if (root.has("arms") && !root["arms"].isMap()) {
        root.complain("arms", "arms should be a mapping of names, such as base: {}");
    }
    for (const yaml::Entry* entry : root["arms"].effectiveEntries()) {
        const Section section = root.around(*entry->value, "the arm " + shortened(entry->key, 60), armKeys);
        if (trimmed(entry->key).empty()) {
            root.complain("arms", "an arm needs a name");
        }
        PlanArm& arm = plan.arms.emplace_back(shared);
        arm.name = entry->key;
        overlay(section, arm);
        CommandLine appended = section.command("append", serverPlaceholders);
        if (!arm.serve.empty()) {
            moveAll(appended, arm.serve);
        }
    }
    if (plan.arms.empty()) {
        plan.arms.push_back(std::move(shared));
    }
    for (PlanArm& arm : plan.arms) {
        complete(root, arm);
    }
}

} // namespace sweepscope
