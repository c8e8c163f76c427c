#pragma once

#include "core/lint/finding.h"

namespace sweepscope {

/// A check on the recipes of one curve. linter.cpp lists the rules and adds the rule, sweep and block to a finding.
struct Rule {
    std::string_view id;
    std::optional<Finding> (*check)(const Block& block);
};

extern const Rule mixedChatTemplate;
extern const Rule mixedTokenizer;
extern const Rule mixedHostTuning;

} // namespace sweepscope
