#include "core/remote/run_evals.h"

#include "core/sources/archive.h"
#include "core/sources/folder_tree.h"
#include "core/support/text.h"

#include <fmt/format.h>

namespace sweepscope::remote {
namespace {

constexpr std::string_view evalLabelsFile = "meta_env.json";

/// The small files of one artifact, by name. The samples beside them are large, and hold the model's answers.
using ScoreFiles = std::map<std::string, std::string>;

bool holdsScores(const std::string& path, const Artifact& artifact)
{
    const std::string_view name = fileNameOf(path);
    return name.ends_with(".json") &&
           (artifact.name == collectedEvalsName || name == evalLabelsFile || name.starts_with("results"));
}

struct EvalArtifact {
    std::string name;
    ScoreFiles files;
};

struct EvalArtifacts {
    std::vector<EvalArtifact> atHand;
    std::vector<std::string> lost;
};

Outcome<ScoreFiles> scoreFilesOf(const Download& download, const Progress& progress)
{
    if (download.file.empty()) {
        return failure(download.isExpired ? "it has expired" : download.error);
    }
    // A single file may be stored unzipped.
    if (!startsLikeAnArchive(readBytes(download.file, download.file, 4096).value_or(""))) {
        const auto text = readTextFile(download.file, download.artifact.name);
        return text ? Outcome<ScoreFiles>({{"agg_eval_all.json", *text}}) : failure(text.error().message);
    }
    ScoreFiles files;
    const auto keep = [&files](const std::string& path, std::string bytes) {
        files[path] = std::move(bytes);
        return true;
    };
    const auto wants = [&download](const std::string& path, std::string_view /*start*/) {
        return holdsScores(path, download.artifact);
    };
    const auto faults = Archive(download.file, download.artifact.name).visit(wants, keep, progress);
    if (!faults.problems.empty()) {
        return failure(faults.problems.front().message);
    }
    return files;
}

EvalArtifacts takeEvals(Github& github, std::vector<Artifact> artifacts)
{
    EvalArtifacts taken;
    const auto lose = [&taken](const Artifact& artifact, const std::string& why) {
        taken.lost.push_back(fmt::format("The evals in {} were not fetched: {}.", artifact.name, why));
    };
    std::erase_if(artifacts, [&lose](const Artifact& each) {
        if (each.size > largestUnasked) {
            lose(each, fmt::format("it is larger than {} MB", largestUnasked / 1'000'000));
        }
        return each.size > largestUnasked;
    });
    for (const Download& each : download(github, artifacts)) {
        if (auto files = scoreFilesOf(each, github.api().activity())) {
            taken.atHand.push_back({each.artifact.name, std::move(*files)});
        } else {
            lose(each.artifact, files.error());
        }
    }
    github.api().activity().stopIfCancelled();
    return taken;
}

/// A job that runs again may get another runner, and so another name, but writes the same labels.
void dropEvalsThatRanAgain(std::vector<EvalArtifact>& newestFirst)
{
    std::set<std::string> seen;
    std::erase_if(newestFirst, [&seen](const EvalArtifact& each) {
        const auto labels = each.files.find(std::string(evalLabelsFile));
        return labels != each.files.end() && !seen.insert(labels->second).second;
    });
}

EvalArtifacts evalsOf(Github& github, const FoundRun& found)
{
    const std::vector<Artifact>& ofJobs = found.choice.evalsOfJobs;
    const std::optional<Artifact>& collected = found.choice.collectedEvals;
    const auto takeCollected = [&] {
        return takeEvals(github, collected ? std::vector{*collected} : std::vector<Artifact>());
    };
    const bool lacksAnUpload = collected && !ofJobs.empty() && ofJobs.front().created > collected->created;
    // After a rerun, the collected evals may hold a job's failed attempt beside its last.
    const bool isRerun = found.run.attempt > 1;
    if (ofJobs.empty() || (!lacksAnUpload && !isRerun)) {
        if (EvalArtifacts whole = takeCollected(); !whole.atHand.empty() || ofJobs.empty()) {
            return whole;
        }
    }
    EvalArtifacts own = takeEvals(github, ofJobs);
    if (isRerun) {
        dropEvalsThatRanAgain(own.atHand);
    }
    if (own.atHand.empty() && (lacksAnUpload || isRerun)) {
        own.atHand = takeCollected().atHand;
    }
    return own;
}

} // namespace

std::vector<std::string> writeEvals(Github& github, const FoundRun& found, FetchedFolder& folder)
{
    EvalArtifacts evals = evalsOf(github, found);
    for (const EvalArtifact& artifact : evals.atHand) {
        for (const auto& [name, bytes] : artifact.files) {
            folder.put(FetchedFolder::within(fetch_format::evalFolder, artifact.name), name, bytes);
        }
    }
    return std::move(evals.lost);
}

} // namespace sweepscope::remote
