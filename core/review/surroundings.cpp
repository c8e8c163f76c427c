#include "core/review/surroundings.h"

#include "core/remote/github.h"
#include "core/sources/git.h"
#include "core/support/text.h"

#include <fmt/format.h>

namespace sweepscope {
namespace {

/// The words by which InferenceX's own workflow knows a sign-off. A report must never hold them.
constexpr std::string_view signOffOpening = "As a PR reviewer and CODEOWNER";

/// A reply that quotes one is none.
bool isSignOff(const remote::Remark& remark)
{
    return std::ranges::any_of(split(remark.text, "\n"), [](std::string_view line) {
        return contains(line, signOffOpening) && !trimmed(line).starts_with('>');
    });
}

/// The run that a line asks for, which may be none. Nothing for a line that is not such a command alone.
std::optional<std::string> runToReuseIn(std::string_view line)
{
    const auto words = split(line, " \t\r");
    if (words.size() == 1 && words.front() == "/reuse-sweep-run") {
        return "";
    }
    const bool isCommand = words.size() == 2 && (words.front() == "/use" || words.front() == "/reuse-sweep-run") &&
                           std::ranges::all_of(words.back(), isDigit);
    return isCommand ? std::optional(std::string(words.back())) : std::nullopt;
}

Discussion discussionOn(remote::Github& github, const remote::PullRequest& pull)
{
    Discussion discussion{pull.description, {}, {}};
    std::map<std::string, Outcome<bool>> rights;
    const auto mayWrite = [&](const std::string& user) {
        if (!rights.contains(user)) {
            const auto answer = remote::attempt([&] { return github.mayWrite(user); });
            rights[user] = answer ? Outcome<bool>(*answer) : failure(std::string(answer.error().what()));
        }
        return rights.at(user);
    };
    for (const remote::Remark& remark : github.remarksOn(pull)) {
        if (isSignOff(remark)) {
            discussion.signOffs.push_back(remark);
        }
        for (const std::string_view line : split(remark.text, "\n")) {
            if (const auto run = runToReuseIn(line); run && remark.isInConversation) {
                discussion.reuses.push_back({remark.author, *run, mayWrite(remark.author)});
            }
        }
    }
    return discussion;
}

std::vector<std::string> partsOf(const std::string& text, char separator)
{
    const auto parts = split(text, {&separator, 1});
    return {parts.begin(), parts.end()};
}

} // namespace

Surroundings surroundingsIn(const std::string& folder, const std::string& mergeBase, const std::string& head)
{
    const std::string last = head.empty() ? "HEAD" : head;
    Surroundings found;
    if (const auto names = runGit(folder, {"diff-tree", "-r", "-z", "--name-only", "--no-renames", mergeBase, last})) {
        found.paths = partsOf(*names, '\0');
    }
    // GitHub takes the first of these.
    for (const char* path : {".github/CODEOWNERS", "CODEOWNERS", "docs/CODEOWNERS"}) {
        if (const auto text = runGit(folder, {"cat-file", "blob", fmt::format("{}:{}", mergeBase, path)})) {
            found.codeOwners = *text;
            break;
        }
    }
    found.commits = partsOf(runGit(folder, {"rev-list", fmt::format("{}..{}", mergeBase, last)}).value_or(""), '\n');
    return found;
}

void addFromGithub(remote::Github& github, const remote::PullRequest& pull, Surroundings& surroundings)
{
    constexpr std::size_t mostListed = 250;
    if (const auto commits = remote::attempt([&] { return github.commitsOf(pull); })) {
        surroundings.commits = *commits;
        surroundings.hasAllCommits = commits->size() < mostListed;
    }
    const auto discussion = remote::attempt([&] { return discussionOn(github, pull); });
    github.api().activity().stopIfCancelled();
    if (!discussion) {
        surroundings.discussion = failure(std::string(discussion.error().what()));
    } else if (const auto& outage = github.api().outage()) {
        // A comment may have been edited since it was cached.
        surroundings.discussion = failure("GitHub " + *outage);
    } else {
        surroundings.discussion = *discussion;
    }
}

} // namespace sweepscope
