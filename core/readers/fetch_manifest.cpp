#include "core/readers/fetch_manifest.h"

#include "core/support/json/parser.h"
#include "core/support/json/writer.h"
#include "core/support/text.h"

#include <fmt/format.h>

namespace sweepscope {
namespace {

std::vector<std::string> textsIn(const json::Value& array)
{
    std::vector<std::string> texts;
    texts.reserve(array.children.size());
    for (const json::Value& each : array.children) {
        texts.emplace_back(each.text);
    }
    return texts;
}

FetchedRun runIn(const json::Value& run)
{
    const auto count = [&run](std::string_view key) { return static_cast<std::size_t>(run[key].count().value_or(0)); };
    FetchedRun read{std::string(run["url"].text), std::string(run["commit"].text), run["in_progress"].boolean() == true,
                    run.has("cancelled_jobs"),    count("cancelled_jobs"),         count("later_failed_jobs")};
    if (run.has("succeeded_benchmark_jobs")) {
        read.succeeded = {count("succeeded_benchmark_jobs"), count("succeeded_eval_jobs")};
    }
    read.isLaterGoing = run["later_in_progress"].boolean() == true;
    read.isPartial = run["partial"].boolean() == true;
    return read;
}

} // namespace

void writeFetchedRun(const FetchedRun& run, json::Writer& writer)
{
    writer.beginObject("run");
    writer.text("url", run.url);
    writer.text("commit", run.commit);
    writer.literal("in_progress", run.isGoing ? "true" : "false");
    if (run.hasJobs) {
        writer.count("cancelled_jobs", run.cancelledJobs);
    }
    writer.count("later_failed_jobs", run.laterFailedJobs);
    if (run.succeeded) {
        writer.count("succeeded_benchmark_jobs", run.succeeded->benchmarks);
        writer.count("succeeded_eval_jobs", run.succeeded->evals);
    }
    writer.literal("later_in_progress", run.isLaterGoing ? "true" : "false");
    writer.literal("partial", run.isPartial ? "true" : "false");
    writer.end();
}

std::string fetchManifestText(const FetchManifest& manifest)
{
    json::Writer writer;
    writer.beginObject();
    writer.text("format", fetch_format::manifestFormat);
    writer.number("schema", fetch_format::schema);
    writer.text("url", manifest.url);
    if (manifest.run) {
        writeFetchedRun(*manifest.run, writer);
    }
    writer.texts("caveats", manifest.caveats);
    if (manifest.withEvals) {
        writer.texts("lost_evals", manifest.lostEvals);
    }
    writer.texts("files", manifest.files);
    return writer.finish();
}

std::optional<Result<FetchManifest>> readFetchManifest(std::string_view text, const std::string& path)
{
    constexpr std::size_t largestManifest = 1U << 22U;
    if (text.size() > largestManifest || !contains(text, fmt::format(R"("{}")", fetch_format::manifestFormat))) {
        return std::nullopt;
    }
    json::Parser parser;
    const auto record = parser.parse(text, json::Arrays::Whole);
    if (!record || (*record)["format"].text != fetch_format::manifestFormat) {
        return std::nullopt;
    }
    if (const int schema = (*record)["schema"].count().value_or(0); schema > fetch_format::schema) {
        return failure(Problem{
            path, 1,
            fmt::format("this fetch has schema {}, which is newer than this Sweepscope reads ({}); upgrade to open it",
                        schema, fetch_format::schema)});
    }
    return FetchManifest{
        std::string((*record)["url"].text), record->has("run") ? std::optional(runIn((*record)["run"])) : std::nullopt,
        textsIn((*record)["caveats"]),      textsIn((*record)["files"]),
        record->has("lost_evals"),          textsIn((*record)["lost_evals"])};
}

} // namespace sweepscope
