#include "core/analysis/file_places.h"

#include "core/support/text.h"

#include <algorithm>

namespace sweepscope {

FilePlace placeOfFile(const SourceFile& file)
{
    std::string path = file.displayPath;
    if (!file.snapshot.empty()) {
        path = file.snapshot + "/" + path;
    } else if (!file.diskPath.empty()) {
        path =
            file.diskPath + (file.container.empty() ? "" : path.substr(std::min(file.container.size(), path.size())));
    }
    const auto names = split(path, "/");
    return {names.begin(), names.end()};
}

std::size_t nearnessOf(const FilePlace& one, const FilePlace& other)
{
    return static_cast<std::size_t>(std::ranges::mismatch(one, other).in1 - one.begin());
}

} // namespace sweepscope
