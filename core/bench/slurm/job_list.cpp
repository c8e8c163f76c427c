#include "core/bench/slurm/job_list.h"

#include "core/bench/runner/child_process.h"
#include "core/model/run_format.h"
#include "core/sources/folder_tree.h"
#include "core/sources/saving.h"
#include "core/support/json/parser.h"
#include "core/support/json/writer.h"
#include "core/support/text.h"

#include <QFile>

#include <fmt/format.h>

#include <algorithm>

namespace sweepscope::slurm {
namespace {

std::string listPathIn(const std::string& runFolder)
{
    return fmt::format("{}/{}/{}", runFolder, run_format::logFolder, run_format::jobsFile);
}

} // namespace

Result<void> JobList::save(const std::string& runFolder) const
{
    if (jobs.empty()) {
        QFile::remove(QString::fromStdString(listPathIn(runFolder)));
        return {};
    }
    json::Writer writer;
    writer.beginObject();
    writer.text("plan", planDigest);
    writer.beginArray("jobs");
    for (const Job& job : jobs) {
        writer.beginObject();
        writer.text("number", job.id.number);
        writer.text("cluster", job.id.cluster);
        writer.text("arm", job.arm);
        writer.end();
    }
    return saveFile(listPathIn(runFolder), writer.finish());
}

Outcome<void> JobList::update()
{
    std::vector<JobId> ids;
    std::ranges::transform(jobs, std::back_inserter(ids), &Job::id);
    return statesOf(ids).map([this](const std::vector<JobState>& states) {
        for (std::size_t i = 0; i < states.size(); ++i) {
            jobs[i].state = states[i];
        }
    });
}

Result<JobList> jobsStillQueued(const std::string& runFolder)
{
    const std::string path = listPathIn(runFolder);
    const auto text = readTextFile(path, path);
    if (!text || !findProgram("squeue", {}, {})) {
        return JobList();
    }
    json::Parser parser;
    const json::Value stored = parser.parse(*text).value_or(json::Value());
    JobList list{std::string(stored["plan"].text), {}};
    for (const json::Value& job : stored["jobs"].children) {
        if (const std::string_view number = job["number"].text;
            !number.empty() && std::ranges::all_of(number, isDigit)) {
            list.jobs.push_back(
                {{std::string(number), std::string(job["cluster"].text)}, std::string(job["arm"].text)});
        }
    }
    if (const auto updated = list.update(); !updated) {
        return failure(Problem{path, {}, "Slurm does not tell whether these jobs have ended: " + updated.error()});
    }
    std::erase_if(list.jobs, [](const Job& job) { return job.state.hasEnded(); });
    return list;
}

} // namespace sweepscope::slurm
