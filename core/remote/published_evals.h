#pragma once

#include <string>
#include <string_view>

namespace sweepscope::remote {

/// Whether a row's run URL, which may name an attempt, is that of the run. Any name of the repository will do.
bool isOfRun(std::string_view rowUrl, std::string_view runUrl);

/// `/evaluations` takes no query, and gives every model's rows of all days. This keeps those that go with the speed
/// `rows`, which `query` asked for, less those of the run at `leftOutRun`. It returns a JSON array, or nothing.
std::string evalsBeside(std::string_view rows, const std::string& query, std::string_view evals,
                        std::string_view leftOutRun);

} // namespace sweepscope::remote
