#pragma once

#include "core/support/json/writer.h"
#include "core/support/problem.h"

#include <vector>

namespace sweepscope {

/// The names in a fetched folder. All are part of the stored format.
namespace fetch_format {
inline constexpr int schema = 2;
inline constexpr std::string_view manifestFile = "sweepscope-fetch.json";
inline constexpr std::string_view manifestFormat = "sweepscope-fetch";
inline constexpr std::string_view failedJobsFile = "failed-jobs.json";
inline constexpr std::string_view failedJobFormat = "github-job";
inline constexpr std::string_view evalFolder = "evals";
} // namespace fetch_format

/// The jobs of a run that succeeded, by what they measured.
struct SucceededJobs {
    std::size_t benchmarks = 0;
    std::size_t evals = 0;
};

/// The GitHub Actions run that some results are from, as it stood when they were fetched.
struct FetchedRun {
    std::string url;
    std::string commit;
    bool isGoing = false;
    /// Whether its jobs could be listed; the counts mean nothing otherwise.
    bool hasJobs = false;
    std::size_t cancelledJobs = 0;
    /// Benchmark jobs of later runs of the pull request, which left no result at all.
    std::size_t laterFailedJobs = 0;
    /// Nothing if its jobs could not be listed, and in schema 1.
    std::optional<SucceededJobs> succeeded = {};
    /// A later run of the pull request has no results yet.
    bool isLaterGoing = false;
    /// It has results that the folder lacks, or may have: they expired, failed to come, or were not asked for.
    bool isPartial = false;
};

/// What `fetch` says of the folder that it wrote.
struct FetchManifest {
    /// What was asked for.
    std::string url;
    std::optional<FetchedRun> run = {};
    /// What a reader of the numbers must know, each a sentence.
    std::vector<std::string> caveats = {};
    /// The files that it wrote, which alone a later fetch may remove.
    std::vector<std::string> files = {};
    /// Whether evals were looked for. Schema 1 never did.
    bool withEvals = false;
    /// The evals that could not be had, each a sentence. They are no caveats, as they say nothing of speed.
    std::vector<std::string> lostEvals = {};
};

/// As the member "run".
void writeFetchedRun(const FetchedRun& run, json::Writer& writer);

std::string fetchManifestText(const FetchManifest& manifest);

/// Nothing for any other text.
std::optional<Result<FetchManifest>> readFetchManifest(std::string_view text, const std::string& path);

} // namespace sweepscope
