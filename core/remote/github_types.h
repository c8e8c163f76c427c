#pragma once

#include <cstdint>
#include <string>
#include <vector>

// What is used of GitHub's answers. Times are ISO 8601 in UTC, and so sort as text.
namespace sweepscope::remote {

struct PullRequest {
    std::int64_t number = 0;
    std::string title;
    std::string head;
    std::string base;
    std::string cloneUrl;
    /// Empty unless it is merged.
    std::string merged;
    bool isFromAFork = false;
    /// The second is empty while it is open.
    std::string created = {};
    std::string closed = {};
    std::string description = {};
};

/// What a person wrote on a pull request.
struct Remark {
    std::string author;
    std::string text;
    std::string created;
    /// It is a comment of the conversation, as against a review or a comment on a line.
    bool isInConversation = false;
};

struct CommitRange {
    /// The most that GitHub lists.
    static constexpr std::size_t mostFiles = 300;

    std::string mergeBase;
    std::vector<std::string> files;
};

struct WorkflowRun {
    std::int64_t id = 0;
    int attempt = 1;
    std::string url;
    std::string commit;
    bool isGoing = false;
    std::string conclusion;
    std::string updated;
};

struct Artifact {
    std::int64_t id = 0;
    std::string name;
    std::int64_t size = 0;
    std::string created = {};
    bool isExpired = false;
    /// In hex; empty for old uploads.
    std::string sha256 = {};
};

struct Job {
    std::string name;
    std::string url;
    std::string conclusion;
    /// The first that failed, if any.
    std::string step;

    bool hasFailed() const { return conclusion == "failure" || conclusion == "timed_out"; }
};

inline std::string shortCommit(const std::string& commit)
{
    return commit.substr(0, 7);
}

} // namespace sweepscope::remote
