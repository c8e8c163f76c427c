#pragma once

#include "core/recipes/written.h"

#include <span>
#include <string_view>
#include <vector>

namespace sweepscope {

/// The settings that change what is measured. All else that a recipe writes for its engine is tuning.
enum class Measured : std::uint8_t {
    Client,
    ChatTemplate,
    CustomTokenizer,
    ClientTokenizerMode,
    Dataset,
    Isl,
    Osl,
    RangeRatio,
    RequestRate,
    PromptMultiplier,
    WarmupMultiplier,
    Container,
    DynamoBuild,
    EngineTokenizerMode,
    KvCacheType,
    PrefixCaching,
    NumaBinding,
    StreamInterval,
    Speculation,
    DraftLength,
    Acceptance,
    RoutingSimulation,
    ModelOverrides,
    RequestExtras,
    ServerTemplate,
    ServerTemplateOptions,
    RelaxedAcceptance,
};

/// The value of Acceptance where the launcher looks it up in the golden curve.
inline constexpr std::string_view goldenAcceptance = "golden";

struct MeasuredInfo {
    Measured setting;
    /// For a table.
    std::string_view label;
    /// For the start of a sentence.
    std::string_view subject;
    /// For an engine's setting, the roles in which it counts, under each of which its keys lie.
    std::vector<EngineRole> roles;
    /// The canonical keys that bear on it, the most usual first.
    std::vector<std::string_view> keys;
};

std::span<const MeasuredInfo> allMeasured();
const MeasuredInfo& info(Measured setting);

/// Whether a canonical key is one of the setting's, or lies within one.
bool bearsOn(Measured setting, std::string_view key);
/// The same, for any measured setting.
bool isMeasuredKey(std::string_view key);

/// Whether a key is a flag or variable of the client that is not known to be the load, or harmless.
bool mayShapeRequests(std::string_view key);

} // namespace sweepscope
