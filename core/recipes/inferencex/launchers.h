#pragma once

#include "core/recipes/documents.h"
#include "core/recipes/scripts/workflow.h"
#include "core/support/shell/syntax.h"

namespace sweepscope {

/// What the launchers of a runner may do for one block. Paths are relative to the checkout.
struct LaunchPlan {
    /// A local folder that is laid over a folder of the srt-slurm clone.
    struct Copy {
        std::string from;
        std::string to;
    };

    std::vector<Copy> copies;
    /// The scripts of sed -i.
    std::vector<std::string> edits;
    /// Benchmark scripts that they name, and that exist.
    std::vector<std::string> scripts;
    /// What MODEL and MODEL_PATH may hold when the job starts, where a launcher sets them.
    std::vector<Location> checkpoints;
};

/// The runners/launch_*.sh of one checkout, followed on paper.
class Launchers {
public:
    /// `checkout` ends in a slash, unless it is empty.
    Launchers(Documents& documents, std::string checkout) : m_documents(documents), m_checkout(std::move(checkout)) {}

    const LaunchPlan& planFor(const std::string& runner, Environment environment);
    /// The variables that a script may get from a workflow, a launcher or the benchmark library.
    const std::set<std::string>& inheritedVariables();

    std::span<const std::string> launchersOf(std::string_view runner) const;

private:
    void follow(const std::string& path, const Environment& environment, LaunchPlan& plan);
    void note(const shell::Words& command, LaunchPlan& plan) const;

    Documents& m_documents;
    std::string m_checkout;
    std::map<std::string, std::optional<shell::Statement>> m_syntax;
    std::map<std::pair<std::string, Environment>, LaunchPlan> m_plans;
    std::set<std::string> m_inherited;
};

} // namespace sweepscope
