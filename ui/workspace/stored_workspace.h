#pragma once

#include "core/sources/loader.h"
#include "ui/workspace/workspace_state.h"

namespace sweepscope {

/// As JSON, with every path made absolute.
std::string workspaceText(const WorkspaceState& state);

/// Fails with the cause for a damaged file, and for one of a newer format.
Outcome<WorkspaceState> readWorkspace(std::string_view text);

/// A paste's name, the demo and an empty path stay as they are.
std::string absolutePathIn(const LoadRequest& request, const std::string& path);

} // namespace sweepscope
