#include "core/bench/runner/run_folder.h"

#include "core/model/point.h"
#include "core/model/run_format.h"
#include "core/sources/folder_tree.h"
#include "core/sources/load_cache.h"
#include "core/sources/loader.h"
#include "core/sources/saving.h"
#include "core/support/json/parser.h"
#include "core/support/text.h"

#include <QDateTime>
#include <QDir>
#include <QUuid>

#include <fmt/format.h>

#include <algorithm>

namespace sweepscope {
namespace {

QString within(const std::string& folder, std::string_view name)
{
    return QString::fromStdString(fmt::format("{}/{}", folder, name));
}

std::vector<std::string> recordsIn(const std::string& run, std::string_view folder)
{
    std::vector<std::string> paths;
    for (const QFileInfo& file : QDir(within(run, folder)).entryInfoList({"*.json"}, QDir::Files, QDir::Name)) {
        paths.push_back(file.filePath().toStdString());
    }
    return paths;
}

Result<RunManifest> manifestIn(const std::string& folder)
{
    const std::string path = within(folder, run_format::manifestFile).toStdString();
    return readTextFile(path, path).and_then([&path](const std::string& text) {
        return readManifest(text, path).value_or(failure(Problem{path, {}, "is damaged, or is not of a run"}));
    });
}

/// What resuming needs to know of a point or a gate.
struct Stored {
    std::string text;
    std::string name;
    std::string arm;
    std::string server;
    std::string setup;
    std::string verdict;
    bool isOk = false;
    /// It failed as its Slurm job did.
    bool isInterrupted = false;
    Load load;
    std::optional<Search> search;
};

Result<Stored> storedAt(const std::string& path)
{
    auto text = readTextFile(path, path);
    if (!text) {
        return failure(text.error());
    }
    json::Parser parser;
    const json::Value record = parser.parse(*text).value_or(json::Value());
    const json::Value& own = record["sweepscope"];
    if (const auto known = checkRunSchema(own); !known) {
        return failure(
            Problem{path, {}, own.isNull() ? "is damaged, or is not of a run; move it away to resume" : known.error()});
    }
    const auto at = [&own](std::string_view key) { return std::string(own[key].text); };
    const auto steering = Steering::read(own).value_or(nullptr);
    return Stored{std::move(*text),
                  at("point"),
                  at("arm"),
                  at("server"),
                  at("setup"),
                  at("verdict"),
                  at("status") == name(Status::Ok),
                  own["interrupted"].boolean() == true,
                  {record["max_concurrency"].count(), record["request_rate"].number()},
                  steering ? steering->search : std::nullopt};
}

/// Whoever opens the points takes the widest search that any records, which must be the plan's.
bool hasOnlyGrown(const std::optional<Search>& stored, const std::optional<Search>& planned)
{
    return !stored || (planned && planned->range.holds(stored->range.low) && planned->range.holds(stored->range.high) &&
                       planned->repeats >= stored->repeats);
}

} // namespace

RunFolder::RunFolder(std::string path, const PreparedRun& run)
    : m_path(std::move(path)), m_run(run), m_cache(std::make_shared<LoadCache>()), m_lock(within(logPath({}), "lock"))
{
    // A run may take days. The lock is stale only once its process has gone.
    m_lock.setStaleLockTime(0);
}

Result<std::shared_ptr<RunFolder>> RunFolder::open(const std::string& path, const PreparedRun& run, RunMode mode)
{
    auto folder = std::make_shared<RunFolder>(path, run);
    return folder->begin(mode).map([&folder] { return folder; });
}

std::string RunFolder::logPath(const std::string& name) const
{
    return QDir(within(m_path, run_format::logFolder)).absoluteFilePath(QString::fromStdString(name)).toStdString();
}

std::string RunFolder::pathOf(std::string_view folder, const std::string& stem) const
{
    return fmt::format("{}/{}/{}.json", m_path, folder, stem);
}

Result<void> RunFolder::lock()
{
    const auto refuse = [this](std::string cause) { return failure(Problem{m_path, {}, std::move(cause)}); };
    if (!QDir().mkpath(within(m_path, run_format::logFolder))) {
        return refuse("no folder can be made here");
    }
    if (!m_lock.tryLock()) {
        // From another login node, a lock is never seen to be stale.
        return refuse(m_lock.error() == QLockFile::LockFailedError
                          ? "another run is writing to this folder; if none is, delete " + logPath("lock")
                          : "this folder cannot be written to");
    }
    return {};
}

Result<void> RunFolder::begin(RunMode mode)
{
    using namespace run_format;
    if (auto locked = mode == RunMode::Join ? Result<void>() : lock(); !locked) {
        return locked;
    }
    const bool hasManifest = QFileInfo::exists(within(m_path, manifestFile));
    if (mode == RunMode::Fresh &&
        (hasManifest || !recordsIn(m_path, pointFolder).empty() || !recordsIn(m_path, gateFolder).empty())) {
        return failure(Problem{
            m_path,
            {},
            "holds a run already, which is never overwritten; go on with it by --resume, or choose another folder"});
    }
    m_manifest.id = QUuid::createUuid().toString(QUuid::Id128).toStdString();
    m_manifest.started = QDateTime::currentDateTimeUtc().toString(Qt::ISODate).toStdString();
    std::vector<std::string> toRemove;
    Result<void> taken = hasManifest || mode == RunMode::Join
                             ? manifestIn(m_path).map([this](const RunManifest& stored) { m_manifest = stored; })
                             : Result<void>();
    taken = taken ? takePoints(mode, toRemove) : taken;
    taken = taken ? takeGates(mode, toRemove) : taken;
    if (!taken || mode == RunMode::Join) {
        return taken;
    }
    for (const std::string& path : toRemove) {
        QFile::remove(QString::fromStdString(path));
    }
    QDir().mkpath(within(m_path, pointFolder));
    m_manifest.name = m_run.plan.name;
    m_manifest.planFolder = m_run.folder;
    return saveFile(logPath(std::string(planFile)), m_run.planText, Readers::Owner).and_then([this] {
        return setState(RunState::Running);
    });
}

Result<void> RunFolder::takePoints(RunMode mode, std::vector<std::string>& toRemove)
{
    std::map<std::string, Stored> saved;
    std::vector<Load> loads;
    for (const std::string& path : recordsIn(m_path, run_format::pointFolder)) {
        auto stored = storedAt(path);
        if (!stored) {
            return failure(stored.error());
        }
        stored->text = std::string();
        loads.push_back(stored->load);
        saved.emplace(path, std::move(*stored));
    }
    const std::map<std::string, PlannedPoint> planned = possiblePointsOf(m_run, loads);
    for (const auto& [path, stored] : saved) {
        const bool isPlanned = planned.contains(stored.name);
        const bool isRetried = mode == RunMode::RetryFailed || (mode == RunMode::Resume && stored.isInterrupted);
        if (isPlanned && !stored.isOk && isRetried) {
            toRemove.push_back(path);
        } else if (isPlanned && stored.setup == setupDigestOf(m_run, planned.at(stored.name)) &&
                   hasOnlyGrown(stored.search, m_run.plan.steering.search)) {
            m_points.insert(stored.name);
        } else {
            return failure(Problem{
                path,
                {},
                fmt::format("the plan {}, so the run cannot be resumed with it; {}",
                            isPlanned ? "has changed how this point is measured" : "no longer has this point",
                            isPlanned && !stored.isOk ? "--retry-failed measures it again" : "choose another folder")});
        }
    }
    return {};
}

Schedule RunFolder::schedule() const
{
    SavedPoints saved{m_points};
    if (m_run.plan.steering && !m_points.empty()) {
        LoadRequest request;
        request.paths = {within(m_path, run_format::pointFolder).toStdString()};
        request.wanted = Wanted::Results;
        request.cache = m_cache;
        Progress progress;
        saved.dataset = std::make_shared<const Dataset>(load(request, progress));
    }
    return scheduleOf(m_run, saved);
}

Result<void> RunFolder::refresh()
{
    for (const std::string& path : recordsIn(m_path, run_format::pointFolder)) {
        m_points.emplace(stemOf(path));
    }
    std::vector<std::string> none;
    return m_baseline ? Result<void>() : takeGates(RunMode::Join, none);
}

Result<void> RunFolder::takeGates(RunMode mode, std::vector<std::string>& toRemove)
{
    for (const std::string& path : recordsIn(m_path, run_format::gateFolder)) {
        const auto stored = storedAt(path);
        if (!stored) {
            return failure(stored.error());
        }
        const bool isOfAnArm = std::ranges::any_of(
            m_run.plan.arms, [&](const PlanArm& arm) { return serverDigestOf(m_run, arm) == stored->server; });
        if (mode == RunMode::RetryFailed && (stored->verdict == name(GateVerdict::Kind::Unanswered) || !isOfAnArm)) {
            toRemove.push_back(path);
        } else if (isOfAnArm && stored->verdict == name(GateVerdict::Kind::Uncompared) && !m_baseline) {
            if (auto answers = readReference(stored->text, path, m_run.gateQuestions);
                answers && answers->questions == m_run.gateQuestions) {
                answers->source = sourceNameOf(stored->arm);
                m_baseline = std::move(*answers);
            }
        }
    }
    return {};
}

Result<void> RunFolder::savePoint(const PlannedPoint& point, const std::string& record)
{
    return saveFile(pathOf(run_format::pointFolder, point.name()), record).map([&] { m_points.insert(point.name()); });
}

Result<void> RunFolder::saveGate(const PlanArm& arm, const GateVerdict& verdict, const std::string& record)
{
    QDir().mkpath(within(m_path, run_format::gateFolder));
    std::string path = pathOf(run_format::gateFolder, fileStemOf(arm));
    for (int attempt = 2; QFileInfo::exists(QString::fromStdString(path)); ++attempt) {
        const auto earlier = storedAt(path);
        if (earlier &&
            (earlier->verdict == name(verdict.kind) || (earlier->isOk && verdict.kind == GateVerdict::Kind::Passed))) {
            return {};
        }
        path = pathOf(run_format::gateFolder, fmt::format("{}_{}", fileStemOf(arm), attempt));
    }
    return saveFile(path, record);
}

Result<void> RunFolder::setState(RunState state)
{
    m_manifest.state = state;
    m_manifest.plannedPoints = m_points.size() + schedule().likely.size();
    return saveFile(within(m_path, run_format::manifestFile).toStdString(), manifestText(m_manifest));
}

std::optional<PastRun> pastRunAt(const std::string& path)
{
    auto manifest = manifestIn(path);
    if (!manifest) {
        return std::nullopt;
    }
    const std::string plan = fmt::format("{}/{}/{}", path, run_format::logFolder, run_format::planFile);
    manifest->planText = readTextFile(plan, plan).value_or(manifest->planText);
    return PastRun{path, *manifest, recordsIn(path, run_format::pointFolder).size()};
}

std::vector<PastRun> pastRunsIn(const std::string& folder)
{
    std::vector<PastRun> runs;
    for (const QFileInfo& entry :
         QDir(QString::fromStdString(folder)).entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot)) {
        if (auto run = pastRunAt(entry.filePath().toStdString())) {
            runs.push_back(std::move(*run));
        }
    }
    std::ranges::sort(runs, std::greater(),
                      [](const PastRun& run) { return std::tie(run.manifest.started, run.path); });
    return runs;
}

} // namespace sweepscope
