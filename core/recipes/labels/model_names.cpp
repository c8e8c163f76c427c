#include "core/recipes/labels/model_names.h"

#include "core/model/canonical_names.h"
#include "core/recipes/labels/name_claims.h"
#include "core/support/lists.h"
#include "core/support/text.h"

#include <algorithm>

namespace sweepscope {
namespace {

struct CheckpointName {
    /// PUBLISHER/NAME, as against a folder or an alias.
    bool isHubId = false;
    bool isAlias = false;
    /// "deepseek", "r1", "0528"; without the quantisation.
    std::vector<std::string> words;
    /// "nvfp4"
    std::string quantisation;
};

CheckpointName checkpointNamed(std::string_view text)
{
    text.remove_prefix(text.starts_with("hf:") ? 3 : 0);
    const std::string model = lowercase(canonical::modelOfPath(text));
    CheckpointName name;
    name.isHubId = contains(model, "/") && !model.starts_with('/') && !model.starts_with('.');
    name.isAlias = !contains(text, "/");
    const auto parts = split(model, "/");
    for (const std::string_view word : split(parts.empty() ? "" : parts.back(), "-_")) {
        if (!precisionIn(word).empty()) {
            name.quantisation = word;
        } else if (!isOneOf(word, {"meta", "nvidia"})) {
            name.words.emplace_back(word);
        }
    }
    return name;
}

} // namespace

std::optional<bool> isSameCheckpoint(std::string_view label, std::string_view actual)
{
    const CheckpointName one = checkpointNamed(label);
    const CheckpointName other = checkpointNamed(actual);
    if (label == actual || actual == randomWeights) {
        return label == actual;
    }
    if (one.isHubId && other.isHubId) {
        return one.words == other.words && precisionIn(one.quantisation) == precisionIn(other.quantisation);
    }
    if (one.isAlias || other.isAlias || one.words.empty() || other.words.empty() ||
        one.words.front() != other.words.front()) {
        return std::nullopt;
    }
    // A folder may shorten the name, and may add the precision that the model comes in. None comes in NVFP4.
    const auto [left, right] = std::ranges::mismatch(one.words, other.words);
    const bool addsNative = one.quantisation.empty() && other.quantisation != "nvfp4";
    return (left == one.words.end() || right == other.words.end()) &&
           (addsNative || precisionIn(one.quantisation) == precisionIn(other.quantisation));
}

std::optional<bool> abbreviatesCheckpoint(std::string_view prefix, std::string_view checkpoint)
{
    const CheckpointName name = checkpointNamed(checkpoint);
    if (!name.isHubId) {
        return std::nullopt;
    }
    const std::string whole = join(name.words, "");
    std::size_t at = 0;
    for (const char character : join(checkpointNamed(prefix).words, "")) {
        at = whole.find(character, at);
        if (at++ == std::string::npos) {
            return false;
        }
    }
    return true;
}

} // namespace sweepscope
