#pragma once

#include "core/lint/finding.h"

#include <functional>

namespace sweepscope {

/// A setting on which the recipes of a block disagree.
struct Disagreement {
    /// "x is true in a.yaml (concurrency 1-64) but false in b.yaml (concurrency 128)."
    std::string sentence;
    std::vector<Location> locations;
};

/// Gives the setting's effective value, or nothing where the recipe does not record it: unknown is not different.
using SettingReader = std::function<std::optional<Location>(const Recipe&)>;

std::optional<Disagreement> findDisagreement(const Block& block, std::string_view settingName,
                                             const SettingReader& read);

/// One finding for all of `found`, which must not be empty. `consequence` says why it matters and what to do.
Finding findingFrom(const std::vector<Disagreement>& found, Severity severity, std::string_view consequence);

} // namespace sweepscope
