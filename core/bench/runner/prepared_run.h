#pragma once

#include "core/bench/loadgen/generator.h"
#include "core/bench/plan/private_values.h"
#include "core/bench/plan/secrets.h"
#include "core/bench/runner/gate.h"
#include "core/lint/linter.h"

namespace sweepscope {

/// The plan that `run --demo` and the Runs page start from.
inline constexpr std::string_view demoPlanPath = ":/plans/simulated.yaml";

/// A plan with all that it refers to, read and checked before anything starts.
struct PreparedRun {
    Plan plan;
    /// With its secrets hidden.
    std::string planText;
    /// With them, for a Slurm job to read. It is written nowhere.
    std::string secretText;
    /// Where commands run and relative paths start.
    std::string folder;
    /// Those that it begins with. A search or max-repeats adds more.
    std::vector<PlannedPoint> points;

    std::vector<Request> replay;
    std::string replaySha256;
    GateQuestions gateQuestions;
    std::optional<GateReference> gateReference;
    std::string apiKey;
    Secrets secrets;
    PrivateValues privateValues;

    std::vector<Problem> problems;
    LintReport lint;
    /// What is likely a mistake, but does not stop the run.
    std::vector<std::string> warnings;

    bool canRun() const { return problems.empty() && lint.count(Severity::Error) == 0; }
};

/// A plan that is only looked at needs no API key.
enum class Purpose : std::uint8_t { Run, Look };

/// Reads files and the environment, but starts nothing. `path` names the plan in messages.
std::shared_ptr<const PreparedRun> prepareRun(const std::string& text, const std::string& path,
                                              const std::string& folder, Purpose purpose);

// Both are stored in run folders, and resuming compares them: what goes into them must stay as it is.

/// Equal for arms that start, or reach, a server in the same way.
std::string serverDigestOf(const PreparedRun& run, const PlanArm& arm);
/// Equal for points that measure the same thing in the same way.
std::string setupDigestOf(const PreparedRun& run, const PlannedPoint& point);

} // namespace sweepscope
