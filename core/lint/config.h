#pragma once

#include "core/lint/accuracy_floors.h"
#include "core/model/finding.h"
#include "core/model/label_pattern.h"
#include "core/support/problem.h"

#include <map>

namespace sweepscope {

inline constexpr std::string_view configFileName = ".sweepscope.yaml";

/// Nothing for "off", or any other text.
std::optional<Severity> severityNamed(std::string_view text);

struct Waiver {
    std::string_view rule;
    /// May hold * and ?.
    std::string sweep;
    /// Empty for all of them.
    std::string block;
    std::string reason;
    Location at;

    bool covers(const Finding& finding) const;
};

/// What .sweepscope.yaml says.
struct LintConfig {
    std::vector<Waiver> waivers;
    /// By rule. Nothing turns the rule off.
    std::map<std::string_view, std::optional<Severity>> severities;
    /// Canonical keys that the recipes of a block must agree on, besides the measured settings.
    std::vector<std::string> mustAgree;
    std::vector<LabelPattern> labelPatterns;
    /// Whether InferenceX's sign-off holds. Left unsaid, it does in that project's checkouts.
    std::optional<bool> signOff;
    AccuracyFloors floors;
    /// Those of the checkout's own thresholds file, which count where `floors` has none.
    AccuracyFloors checkoutFloors;
    /// Null if there is none.
    TextFilePtr file;
};

/// The waivers and severities that hold for results.
struct ResultConfig {
    /// The opened path whose results it is for; empty for all.
    std::string scope;
    LintConfig config;
    /// All that it was written for is open, so a waiver that covers nothing is stale.
    bool isWhollyOpen = false;
};

/// Each entry that is wrong is a problem, named by `displayPath`, and the others still hold.
LintConfig parseConfig(const TextFilePtr& file, const std::string& displayPath, std::vector<Problem>& problems);

} // namespace sweepscope
