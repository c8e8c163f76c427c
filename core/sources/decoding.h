#pragma once

#include <string>

namespace sweepscope {

/// Text as editors and shells save it (UTF-8 or UTF-16, with or without a byte-order mark, or Latin-1), as valid UTF-8.
std::string decodeText(std::string bytes);

} // namespace sweepscope
