#pragma once

#include "core/lint/config.h"
#include "core/lint/coverage.h"

namespace sweepscope {

struct Rule;

/// What one rule sees of one block, and where it says what it finds. Complaints of one severity make one finding.
class Inspection {
public:
    Inspection(const Rule& rule, const Sweep& sweep, const Block& block, const LintConfig& config, const Sweep* before)
        : m_rule(rule), m_sweep(sweep), m_block(block), m_config(config), m_before(before)
    {
    }

    const Sweep& sweep() const { return m_sweep; }
    /// Empty for a rule that looks at the sweep as a whole.
    const Block& block() const { return m_block; }
    const LintConfig& config() const { return m_config; }
    /// The sweep at the base of a change; null if there is no base, or the sweep is new.
    const Sweep* before() const { return m_before; }

    /// `complaint` is a clause without a full stop. The recipes with the same one are named together in front of it.
    void report(Severity severity, const RecipeList& recipes, std::string complaint, std::vector<Location> locations);
    /// Reports it if the recipes that must agree on this do not.
    void requireAgreement(Measured setting, Severity severity);
    void requireAgreement(const std::string& key, Severity severity);
    /// Reports each recipe whose prefill and decode workers differ in this.
    void requireWorkersToAgree(std::optional<Effective> Worker::* setting, std::string_view noun, Severity severity);
    void leaveUnchecked(const Recipe& recipe, std::string what, std::string reason);

    std::vector<Finding> findings() const;
    const ArmOmissions& omissions() const { return m_omissions; }

private:
    struct Complaint {
        Severity severity = Severity::Error;
        std::string text;
        RecipeList recipes;
        std::vector<Location> locations;
    };

    Finding begin(Severity severity) const;
    Finding mixedFinding() const;

    const Rule& m_rule;
    const Sweep& m_sweep;
    const Block& m_block;
    const LintConfig& m_config;
    const Sweep* m_before;
    std::vector<Complaint> m_complaints;
    std::vector<Difference> m_differences;
    ArmOmissions m_omissions;
};

} // namespace sweepscope
