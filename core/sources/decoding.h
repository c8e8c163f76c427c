#pragma once

#include <string>

namespace sweepscope {

/// Text in any encoding that ICU detects, as valid UTF-8 without a byte-order mark.
std::string decodeText(std::string bytes);

} // namespace sweepscope
