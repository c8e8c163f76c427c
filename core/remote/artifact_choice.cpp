#include "core/remote/artifact_choice.h"

#include "core/base/text.h"

#include <QRegularExpression>

#include <algorithm>
#include <set>

namespace sweepscope::remote {
namespace {

constexpr std::int64_t largestUnasked = 50'000'000;
constexpr std::string_view jobPrefix = "bmk_";

/// A name ends in the runner's, which a rerun may change. Its first word stays: nothing else names the hardware.
std::string withoutRunner(const std::string& name)
{
    static const QRegularExpression runner(R"((_conc\d[\dx]*_[^_-]+).*?(_recipe-\w+)?$)");
    return QString::fromStdString(name).replace(runner, R"(\1\2)").toStdString();
}

std::string asItIs(const std::string& name)
{
    return name;
}

void keepNewest(std::vector<Artifact>& all, std::string (*identityOf)(const std::string&))
{
    std::ranges::sort(all, std::greater(), [](const Artifact& each) { return std::tie(each.created, each.id); });
    std::set<std::string> seen;
    std::erase_if(all, [&](const Artifact& each) { return !seen.insert(identityOf(each.name)).second; });
    std::ranges::sort(all, naturalLess, &Artifact::name);
}

std::size_t countOfJobs(const std::vector<Artifact>& all)
{
    return static_cast<std::size_t>(
        std::ranges::count_if(all, [](const Artifact& each) { return each.name.starts_with(jobPrefix); }));
}

bool isLog(const std::string& name)
{
    static const QRegularExpression log(R"(^(agentic|gpu_metrics)_|(\b|_)logs?(\b|_))");
    return log.match(QString::fromStdString(name)).hasMatch();
}

bool suggestsResults(const std::string& name)
{
    static const QRegularExpression hint("^(?!eval_|changelog).*(bench|result|perf|sweep)",
                                         QRegularExpression::CaseInsensitiveOption);
    return hint.match(QString::fromStdString(name)).hasMatch();
}

} // namespace

ArtifactChoice chooseArtifacts(std::vector<Artifact> all, int attempt)
{
    ArtifactChoice choice;
    const std::size_t uploads = countOfJobs(all);
    keepNewest(all, asItIs);
    const std::size_t names = countOfJobs(all);
    keepNewest(all, attempt > 1 ? withoutRunner : asItIs);
    choice.replaced = uploads - countOfJobs(all);

    for (const Artifact& each : all) {
        const bool isSmall = each.size <= largestUnasked;
        if (each.name == "results_bmk") {
            choice.collected = each;
        } else if (each.name.starts_with(jobPrefix)) {
            choice.ofJobs.push_back(each);
        } else if (each.name.starts_with(auditPrefix)) {
            (isSmall ? choice.audits : choice.logs).push_back(each);
        } else if (isLog(each.name)) {
            choice.logs.push_back(each);
        } else if (isSmall && suggestsResults(each.name)) {
            choice.guessed.push_back(each);
        }
    }
    if (choice.collected || !choice.ofJobs.empty()) {
        choice.guessed.clear();
    }
    if (!choice.ofJobs.empty()) {
        // A benchmark that failed leaves its client's file too, which would read as a result.
        std::erase_if(choice.audits, [&choice](const Artifact& audit) {
            const std::string own = std::string(jobPrefix) + audit.name.substr(auditPrefix.size());
            return std::ranges::count(choice.ofJobs, own, &Artifact::name) == 0;
        });
    }
    const auto isLater = [&choice](const Artifact& each) {
        return choice.collected && each.created > choice.collected->created;
    };
    choice.isCollectedStale = choice.ofJobs.size() < names || std::ranges::any_of(choice.ofJobs, isLater);
    return choice;
}

std::vector<Artifact> artifactsNamed(std::vector<Artifact> all, const std::vector<std::string>& globs)
{
    std::erase_if(all, [&globs](const Artifact& each) {
        return std::ranges::none_of(globs, [&each](const std::string& glob) { return matchesGlob(each.name, glob); });
    });
    keepNewest(all, asItIs);
    return all;
}

} // namespace sweepscope::remote
