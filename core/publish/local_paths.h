#pragma once

#include <string>
#include <vector>

namespace sweepscope {

/// `text` with each absolute path cut to "…/" and its last name. URLs and API routes stay.
std::string withoutFolders(std::string_view text);

/// With all that could end a link or an attribute escaped. What is escaped already stays so.
std::string urlText(std::string_view text);

} // namespace sweepscope
