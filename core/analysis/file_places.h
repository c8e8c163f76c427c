#pragma once

#include "core/model/point.h"

#include <string>
#include <vector>

namespace sweepscope {

/// The folders that lead to a file, then its name; through the archive or snapshot that holds it.
using FilePlace = std::vector<std::string>;

FilePlace placeOfFile(const SourceFile& file);
/// How many names the two have in common from the start.
std::size_t nearnessOf(const FilePlace& one, const FilePlace& other);

} // namespace sweepscope
