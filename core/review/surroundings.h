#pragma once

#include "core/remote/github_types.h"
#include "core/support/problem.h"

#include <map>

namespace sweepscope {

namespace remote {
class Github;
}

/// What people wrote on the pull request.
struct Discussion {
    /// Someone's request to publish the results of a run.
    struct Reuse {
        std::string author;
        /// Empty where the command names none.
        std::string run;
        /// Or why that is not known.
        Outcome<bool> mayWrite;
    };

    std::string description;
    /// The filled-in forms, the oldest first.
    std::vector<remote::Remark> signOffs;
    std::vector<Reuse> reuses;
};

/// What InferenceX's sign-off needs to know of a change besides its recipes and results.
struct Surroundings {
    /// From the repository's root. Nothing if git could not list them.
    std::optional<std::vector<std::string>> paths;
    /// The file's text at the merge base, if there is one.
    std::optional<std::string> codeOwners;
    std::vector<std::string> commits;
    /// A commit that is not among them is known to be no part of the change.
    bool hasAllCommits = false;
    /// Or why it was not read, as a clause.
    Outcome<Discussion> discussion = failure(std::string("a local change has no comments"));
};

/// What git knows. An empty `head` is the last commit of the working tree.
Surroundings surroundingsIn(const std::string& folder, const std::string& mergeBase, const std::string& head);

/// Adds what GitHub knows. What it does not answer stays unknown, and is no fault of the review.
void addFromGithub(remote::Github& github, const remote::PullRequest& pull, Surroundings& surroundings);

} // namespace sweepscope
