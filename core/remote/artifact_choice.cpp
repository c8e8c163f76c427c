#include "core/remote/artifact_choice.h"

#include "core/support/text.h"

#include <QRegularExpression>

#include <algorithm>
#include <set>

namespace sweepscope::remote {
namespace {

constexpr std::string_view jobPrefix = "bmk_";

void putNewestFirst(std::vector<Artifact>& all)
{
    std::ranges::sort(all, std::greater(), [](const Artifact& each) { return std::tie(each.created, each.id); });
}

void keepNewestOfEachName(std::vector<Artifact>& all)
{
    putNewestFirst(all);
    std::set<std::string> seen;
    std::erase_if(all, [&seen](const Artifact& each) { return !seen.insert(each.name).second; });
    std::ranges::sort(all, naturalLess, &Artifact::name);
}

bool isLog(const std::string& name)
{
    static const QRegularExpression log(R"(^(agentic|gpu_metrics)_|(\b|_)logs?(\b|_))");
    return log.match(QString::fromStdString(name)).hasMatch();
}

bool suggestsResults(const std::string& name)
{
    static const QRegularExpression hint("^(?!eval_|changelog|sweepscope-review).*(bench|result|perf|sweep)",
                                         QRegularExpression::CaseInsensitiveOption);
    return hint.match(QString::fromStdString(name)).hasMatch();
}

} // namespace

ArtifactChoice chooseArtifacts(std::vector<Artifact> all)
{
    ArtifactChoice choice;
    const auto isOfAJob = [](const Artifact& each) { return each.name.starts_with(jobPrefix); };
    std::ranges::copy_if(all, std::back_inserter(choice.ofJobs), isOfAJob);
    putNewestFirst(choice.ofJobs);
    std::erase_if(all, isOfAJob);
    keepNewestOfEachName(all);

    for (const Artifact& each : all) {
        const bool isSmall = each.size <= largestUnasked;
        if (each.name == "results_bmk") {
            choice.collected = each;
        } else if (each.name.starts_with(auditPrefix)) {
            (isSmall ? choice.audits : choice.logs).push_back(each);
        } else if (isLog(each.name)) {
            choice.logs.push_back(each);
        } else if (each.name == collectedEvalsName) {
            choice.collectedEvals = each;
        } else if (each.name.starts_with("eval_") && !each.name.starts_with("eval_results_")) {
            choice.evalsOfJobs.push_back(each);
        } else if (isSmall && suggestsResults(each.name)) {
            choice.guessed.push_back(each);
        }
    }
    if (choice.collected || !choice.ofJobs.empty()) {
        choice.guessed.clear();
    }
    keepAuditsOf(choice.ofJobs, choice.audits);
    putNewestFirst(choice.evalsOfJobs);
    choice.isCollectedStale =
        choice.collected && !choice.ofJobs.empty() && choice.ofJobs.front().created > choice.collected->created;
    return choice;
}

void keepAuditsOf(const std::vector<Artifact>& jobs, std::vector<Artifact>& audits)
{
    std::erase_if(audits, [&jobs](const Artifact& audit) {
        const std::string own = std::string(jobPrefix) + audit.name.substr(auditPrefix.size());
        return !jobs.empty() && std::ranges::count(jobs, own, &Artifact::name) == 0;
    });
}

std::vector<Artifact> artifactsNamed(std::vector<Artifact> all, const std::vector<std::string>& globs)
{
    std::erase_if(all, [&globs](const Artifact& each) {
        return std::ranges::none_of(globs, [&each](const std::string& glob) { return matchesGlob(each.name, glob); });
    });
    keepNewestOfEachName(all);
    return all;
}

} // namespace sweepscope::remote
