#pragma once

#include "core/lint/inspection.h"

namespace sweepscope {

class ResultInspection;

/// One check, and the text that explains it. `lint --explain` and docs/rules.md are made from that text.
struct Rule {
    enum class Scope : std::uint8_t { Block, Sweep };

    std::string_view id;
    /// "error; warning if only the rate differs"
    std::string_view severity;
    /// One line, without a full stop.
    std::string_view catches;
    /// Ends each finding's message.
    std::string_view why;
    /// Empty for the mixed-* rules, whose findings spell out each way.
    std::string_view fix = {};
    /// What is read, and what is let pass.
    std::string_view details;
    Scope scope = Scope::Block;
    /// The points that it finds fault with measure something else than their neighbours, so a front breaks there.
    bool setsPointsApart = false;
    /// It is InferenceX's policy, and holds only in that project's checkouts.
    bool isOfSignOff = false;
    /// What it finds may show only against a base, so a waiver of it is never stale.
    bool judgesChanges = false;
    /// It is one of those in `checkEvals`.
    bool judgesEvals = false;
    /// A rule judges recipes, results or both. With neither, the linter applies it itself.
    void (*check)(Inspection& inspection) = nullptr;
    void (*checkResults)(ResultInspection& inspection) = nullptr;

    bool judgesResults() const { return checkResults != nullptr || judgesEvals; }
};

std::span<const Rule* const> allRules();
/// Null if there is none.
const Rule* ruleNamed(std::string_view id);

} // namespace sweepscope
