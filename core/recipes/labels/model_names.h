#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace sweepscope {

/// What stands for the checkpoint of a server that loads none.
inline constexpr std::string_view randomWeights = "random weights";

/// Whether two hub ids or paths name the same weights. Nothing where one is a nickname, such as "dsr1-fp4".
std::optional<bool> isSameCheckpoint(std::string_view label, std::string_view actual);

/// Whether "dsv4" may stand for "deepseek-ai/DeepSeek-V4-Pro". Nothing unless the checkpoint is a hub id.
std::optional<bool> abbreviatesCheckpoint(std::string_view prefix, std::string_view checkpoint);

} // namespace sweepscope
