#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace sweepscope {

bool isYamlName(std::string_view path);
/// The files whose edits a live checkout keeps track of.
bool isYamlOrScriptName(std::string_view path);
/// Whether a path names a master config that is run.
bool isMasterConfig(std::string_view path);

/// The checkout that holds a master config or serving file, with its slash: what lies before configs/ or
/// .github/configs/.
std::string checkoutOf(std::string_view path);

enum class RecipeFileKind : std::uint8_t { Master, Serving, SrtSlurm, Script, Other };

/// Judged from the keys that start lines, so that a damaged recipe is still recognised, and other YAML is never parsed.
RecipeFileKind kindOfText(std::string_view text);

} // namespace sweepscope
