#include "core/review/sign_off/checks.h"
#include "core/review/sign_off/code_owners.h"
#include "core/support/lists.h"
#include "core/support/text.h"

#include <fmt/format.h>

namespace sweepscope::sign_off {
namespace {

std::string unreadComments(const Submission& submission)
{
    return "The comments are not read: " + submission.surroundings().discussion.error();
}

/// The catch-all line is a default, which any code owner meets. Who is in a team, a token seldom may see.
State standingOf(const std::vector<std::string>& signers, const CodeOwners::Line& line, const CodeOwners& owners)
{
    const auto isOwner = [&](const std::string& user) {
        return line.isCatchAll() ? owners.names(user) : isAmong(lowercase(user), line.owners);
    };
    if (std::ranges::any_of(signers, isOwner)) {
        return State::Holds;
    }
    const bool hasTeam = std::ranges::any_of(
        line.owners, [](const std::string& owner) { return contains(owner, "/") || contains(owner, "@"); });
    return hasTeam ? State::NotChecked : State::Fails;
}

/// Each line that decides for a changed path, with those paths.
std::map<const CodeOwners::Line*, std::vector<std::string>> ownedAmong(const std::vector<std::string>& paths,
                                                                       const CodeOwners& owners)
{
    std::map<const CodeOwners::Line*, std::vector<std::string>> owned;
    for (const std::string& path : paths) {
        if (const CodeOwners::Line* line = owners.lineFor(path); line != nullptr && !line->owners.empty()) {
            owned[line].emplace_back(fileNameOf(path));
        }
    }
    return owned;
}

struct FormItem {
    /// Its words, without links and signs, so that an item is known after a link has moved.
    std::set<std::string> words;
    bool isTicked = false;
};

std::optional<FormItem> formItemIn(std::string_view line)
{
    const std::string text = lowercase(trimmed(line));
    if (text.size() < 6 || !contains("-*", text.substr(0, 1)) || !isOneOf(text.substr(1, 4), {" [ ]", " [x]"})) {
        return std::nullopt;
    }
    FormItem item{{}, text[3] == 'x'};
    for (const std::string_view word : split(std::string_view(text).substr(5), " ()[]`*,;")) {
        if (!contains(word, "://")) {
            item.words.emplace(word.substr(0, word.find_last_not_of(".:") + 1));
        }
    }
    return item;
}

std::vector<FormItem> formItemsIn(std::string_view text)
{
    std::vector<FormItem> items;
    for (const std::string_view line : split(text, "\n")) {
        if (auto item = formItemIn(line)) {
            items.push_back(std::move(*item));
        }
    }
    return items;
}

/// A signer may add a link or a remark to an item, and its wording drifts.
bool restates(const FormItem& posted, const FormItem& wanted)
{
    const auto shared =
        std::ranges::count_if(wanted.words, [&](const std::string& word) { return posted.words.contains(word); });
    return static_cast<double>(shared) >= 0.85 * static_cast<double>(wanted.words.size());
}

std::string compareWithForm(const remote::Remark& signOff, const std::vector<FormItem>& form)
{
    const std::vector<FormItem> posted = formItemsIn(signOff.text);
    std::vector<std::string> missing;
    std::vector<std::string> unticked;
    for (std::size_t i = 0; i < form.size(); ++i) {
        const auto own = std::ranges::find_if(posted, [&](const FormItem& each) { return restates(each, form[i]); });
        if (own == posted.end() || !own->isTicked) {
            (own == posted.end() ? missing : unticked).push_back(std::to_string(i + 1));
        }
    }
    return fmt::format("{} has ticked {} of the {} in the merge base's form{}{}", signOff.author,
                       form.size() - missing.size() - unticked.size(), counted(form.size(), "item"),
                       missing.empty() ? "" : "; not found: " + listed(missing),
                       unticked.empty() ? "" : "; not ticked: " + listed(unticked));
}

/// The form itself links to the front pages, which name no recipe.
void addRecipeLinks(std::string_view text, std::vector<std::string>& links)
{
    constexpr std::array<std::string_view, 5> homes{"recipes.vllm.ai/", "docs.vllm.ai/projects/recipes/",
                                                    "docs.sglang.io/cookbook/", "github.com/vllm-project/recipes/pull/",
                                                    "github.com/sgl-project/sglang/pull/"};
    for (std::string_view word : split(text, " \t\r\n()[]<>`,\"")) {
        word.remove_prefix(word.starts_with("https://") ? 8 : word.size());
        word = word.substr(0, std::min(word.find('?'), word.find_last_not_of(".;") + 1));
        const auto liesIn = [word](std::string_view home) {
            return word.starts_with(home) && word.size() > home.size();
        };
        if (std::ranges::any_of(homes, liesIn) && !word.ends_with("/intro")) {
            addOnce(links, std::string(word));
        }
    }
}

} // namespace

Evidence signerOwnsPaths(const Submission& submission)
{
    const Surroundings& known = submission.surroundings();
    if (!known.codeOwners || !known.paths) {
        return {State::NotChecked,
                known.paths ? "The merge base has no CODEOWNERS" : "The changed files could not be listed"};
    }
    Evidence evidence;
    std::vector<std::string> signers;
    if (known.discussion) {
        for (const remote::Remark& signOff : known.discussion->signOffs) {
            addOnce(signers, signOff.author);
        }
        if (signers.empty()) {
            evidence.add(State::Open, "Nobody has signed yet");
        }
    } else {
        evidence.add(State::NotChecked, unreadComments(submission));
    }
    const CodeOwners owners(*known.codeOwners);
    for (const auto& [line, paths] : ownedAmong(*known.paths, owners)) {
        const std::string ownership =
            fmt::format("{} may sign for {}", line->isCatchAll() ? "any code owner" : join(line->owners, ", "),
                        joinAtMost(paths, 3));
        const State state = signers.empty() ? State::Open : standingOf(signers, *line, owners);
        if (state == State::Open) {
            evidence.add(state, ownership);
        } else if (state == State::Holds) {
            evidence.add(state, fmt::format("{} signed for {}", listed(signers), joinAtMost(paths, 3)));
        } else {
            evidence.add(state, fmt::format("{} signed, but {}{}", listed(signers), ownership,
                                            state == State::NotChecked ? ", and who is in a team is not read" : ""));
        }
    }
    evidence.otherwise(State::Holds, "No changed path has an owner");
    return evidence;
}

Evidence upstreamRecipe(const Submission& submission)
{
    if (const auto without = submission.withoutCurves()) {
        return *without;
    }
    if (std::ranges::none_of(submission.curves(), [](const SweepBlock& each) { return hasOpenEngine(*each.sweep); })) {
        return {State::Holds, "No curve under review runs vLLM or SGLang"};
    }
    const Outcome<Discussion>& discussion = submission.surroundings().discussion;
    if (!discussion) {
        return {State::NotChecked, unreadComments(submission)};
    }
    std::vector<std::string> links;
    addRecipeLinks(discussion->description, links);
    for (const remote::Remark& signOff : discussion->signOffs) {
        addRecipeLinks(signOff.text, links);
    }
    return {State::Open, links.empty() ? "Neither the description nor a sign-off links to one"
                                       : "Linked, but not read: " + briefly(links)};
}

Evidence reuseCommand(const Submission& submission)
{
    if (submission.changelog().empty()) {
        return {State::Holds, "The changelog has no new entry, so no run is published"};
    }
    const Outcome<Discussion>& discussion = submission.surroundings().discussion;
    if (!discussion) {
        return {State::NotChecked, unreadComments(submission)};
    }
    Evidence evidence(State::Fails, discussion->reuses.empty() ? "Nobody has posted /use with a run's id"
                                                               : "Only people without write access have posted it");
    const FetchedRun* run = submission.review().run();
    // The newest counts.
    for (const auto& [author, id, mayWrite] : discussion->reuses) {
        if (!mayWrite) {
            evidence = {State::NotChecked, fmt::format("{} has posted it, but {}", author, mayWrite.error())};
        } else if (*mayWrite && !id.empty() && run != nullptr && fileNameOf(run->url) != id) {
            evidence = {State::Open, fmt::format("{} has named run {}, but these results are of run {}", author, id,
                                                 fileNameOf(run->url))};
        } else if (*mayWrite) {
            evidence = {State::Holds,
                        fmt::format("{} has named {}", author, id.empty() ? "the latest run" : "run " + id)};
        }
    }
    return evidence;
}

Evidence formTicked(const Submission& submission)
{
    const Outcome<Discussion>& discussion = submission.surroundings().discussion;
    if (!discussion) {
        return {State::NotChecked, unreadComments(submission)};
    }
    if (discussion->signOffs.empty()) {
        return {State::Open, "Nobody has signed yet"};
    }
    const auto form = formItemsIn(submission.fileIn(submission.base(), "docs/PR_REVIEW_CHECKLIST.md").value_or(""));
    return form.empty() ? Evidence(State::NotChecked, "The merge base has no form in docs/PR_REVIEW_CHECKLIST.md")
                        : Evidence(State::Open, compareWithForm(discussion->signOffs.back(), form));
}

} // namespace sweepscope::sign_off
