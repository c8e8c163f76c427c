#pragma once

#include "core/model/finding.h"
#include "core/recipes/written.h"

#include <optional>
#include <string>

namespace sweepscope {

/// What a label may speak of.
enum class Subject : std::uint8_t {
    Speculation,
    DraftLength,
    Checkpoint,
    /// The model that a client asks the server for.
    RequestedModel,
    ModelPrefix,
    /// Such as "70b".
    ModelSize,
    /// The one that a client sends its requests to.
    Deployment,
    Precision,
    Hardware,
    Engine,
    Dataset,
    Offloading,
    DecodeContext,
    PrefillContext,
    /// All that serve; those that one worker is given; and those that its parallel sizes come to.
    Gpus,
    WorkerGpus,
    WorkerRanks,
    Topology,
    Isl,
    Osl,
    RangeRatio,
    Concurrency,
};

/// What one place says of a subject: a label, or a setting that decides what runs.
struct Claim {
    Subject subject;
    std::string value;
    Location at;
    /// The most that it weighs to contradict it: a warning for a name, or a key that nothing acts on; a note for an
    /// optional label that was left out.
    Severity weight = Severity::Error;
    /// Where it is about one kind of worker.
    std::optional<EngineRole> role = {};
};

/// Adds the claim that a key makes with its value, if it is there.
inline void addClaim(std::vector<Claim>& claims, Subject subject, const std::optional<Location>& at,
                     Severity weight = Severity::Error)
{
    if (at && at->basis != Location::Basis::Unresolved) {
        claims.push_back({subject, at->value, *at, weight});
    }
}

} // namespace sweepscope
