#pragma once

#include "core/remote/github.h"

namespace sweepscope::remote {

/// A repository that holds a pull request's commits.
struct PullCommits {
    std::string folder;
    std::string mergeBase;
};

/// From `clone` if that has them all; it is only read. Else git fetches them into the cache, with its own credentials.
/// `more` are further commits of the pull request.
PullCommits commitsAtHand(Github& github, const PullRequest& pull, const std::string& clone,
                          const std::vector<std::string>& more);

} // namespace sweepscope::remote
