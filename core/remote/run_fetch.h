#pragma once

#include "core/remote/fetch.h"
#include "core/remote/github.h"

namespace sweepscope::remote {

/// One look at a run or a pull request.
struct Round {
    /// Nothing if there are no results, and then `absence` says why. The folder is then left as it was.
    std::optional<Fetched> fetched;
    std::string absence = {};
    /// More may come.
    bool isGoing = false;
    bool hasChanged = false;
};

Round fetchRound(Github& github, const GithubAddress& address, const FetchRequest& request);

/// The same, for a pull request that has been read already.
Round fetchRound(Github& github, const PullRequest& pull, const FetchRequest& request);

} // namespace sweepscope::remote
