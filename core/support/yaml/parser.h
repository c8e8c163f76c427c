#pragma once

#include "core/support/problem.h"
#include "core/support/yaml/node.h"

#include <span>

namespace sweepscope::yaml {

/// Parses a file of one document, applying merge keys. `path` only names the file in a Problem.
/// Size, depth and alias expansion are limited, so any tree that comes back is safe to walk.
/// For an excerpt, `lines` gives the number that each of its lines has in the file.
Result<NodePtr> parse(std::string_view text, const std::string& path, std::span<const int> lines = {});

/// The same for a file of several documents, as Kubernetes takes. Some of them may be null.
Result<std::vector<NodePtr>> parseAll(std::string_view text, const std::string& path);

} // namespace sweepscope::yaml
