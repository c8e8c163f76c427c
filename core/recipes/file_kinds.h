#pragma once

#include <string>
#include <string_view>

namespace sweepscope {

bool isYamlName(std::string_view path);
bool isServingTestsName(std::string_view path);

/// YAML, scripts and serving tests: the files whose edits a live checkout keeps track of.
bool isRecipeName(std::string_view path);
/// Whether a path names a master config that is run.
bool isMasterConfig(std::string_view path);

/// The checkout that holds a master config or serving file, with its slash: what lies before configs/ or
/// .github/configs/.
std::string checkoutOf(std::string_view path);

} // namespace sweepscope
