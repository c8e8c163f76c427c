#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace sweepscope::console {

bool isFlag(std::string_view word);

/// By its name, it takes no value but true or false.
bool isSwitch(std::string_view flag);

/// "--max-num-seqs" is "max_num_seqs".
std::string optionName(std::string_view flag);

/// The words that follow a program's name in a pasted text, up to where the shell's line ends or prose begins.
std::vector<std::string> argumentsIn(std::string_view text);

} // namespace sweepscope::console
