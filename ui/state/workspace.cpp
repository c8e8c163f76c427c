#include "ui/state/workspace.h"

#include "core/sources/load_cache.h"
#include "core/support/digest.h"
#include "core/support/lists.h"
#include "core/support/text.h"
#include "ui/state/freed_aside.h"

#include <QCoroFuture>
#include <QtConcurrentRun>

#include <fmt/format.h>

#include <algorithm>

namespace sweepscope {
namespace {

struct Loaded {
    std::shared_ptr<const Dataset> dataset;
    Survey survey;
    std::uint64_t fingerprint = 0;
};

/// Stays the same when only a file of no interest has changed, such as a server's log.
std::uint64_t fingerprintOf(const Dataset& dataset)
{
    Digest digest;
    for (const Point& point : dataset.points) {
        digest.add(fmt::format("{} {} {} {} {} {}", point.id, point.source.file->displayPath, point.source.offset,
                               point.source.hash, point.source.file->stamp.touched, point.alsoIn.size()));
        digest.add(point.figures[Metric::GpuPower].value_or(0));
    }
    for (const Eval& eval : dataset.evals) {
        digest.add(eval.text());
    }
    for (const Problem& problem : dataset.problemsAndQuestions()) {
        digest.add(describe(problem));
    }
    for (const Finding& finding : dataset.checks) {
        digest.add(fmt::format("{} {} {}", finding.rule, name(finding.severity), finding.waiver.value_or("")));
    }
    for (const auto& tree : dataset.lint.trees) {
        digest.add(fmt::format("{}", fmt::ptr(tree.get())));
    }
    for (const auto* texts : {&dataset.awaitedFiles, &dataset.notices, &dataset.skippedFiles}) {
        digest.add(join(*texts, "\n"));
    }
    digest.add(join(dataset.statements().lines(), "\n"));
    return digest.value();
}

Loaded surveyAndLoad(const LoadRequest& request, const std::shared_ptr<Progress>& progress)
{
    Survey survey = surveyOf(request.paths);
    const auto dataset = freedAside(load(request, *progress));
    return {dataset, std::move(survey), fingerprintOf(*dataset)};
}

} // namespace

Workspace::Workspace(LoadRequest request, QObject* parent) : QObject(parent), m_request(std::move(request))
{
    m_request.paths.clear();
    m_request.cache = std::make_shared<LoadCache>();
}

Workspace::~Workspace()
{
    if (m_progress) {
        m_progress->cancel();
    }
}

std::vector<std::string> Workspace::loadedPaths() const
{
    std::vector<std::string> paths;
    paths.reserve(m_dataset->sources.size());
    for (const SourceSummary& source : m_dataset->sources) {
        paths.push_back(source.path);
    }
    return paths;
}

void Workspace::open(const std::vector<std::string>& paths)
{
    std::vector<std::string> all = m_request.paths;
    if (std::ranges::count(all, demoPath) > 0 || std::ranges::count(paths, demoPath) > 0) {
        all.clear();
        m_request.linted = {};
    }
    for (const std::string& path : paths) {
        if (std::ranges::count(all, path) == 0) {
            all.push_back(path);
        }
    }
    loadPaths(all);
}

void Workspace::openLinted(const std::vector<std::string>& paths, LintReport recipes)
{
    forgetAllBut({});
    m_request.linted = std::move(recipes);
    loadPaths(paths);
}

void Workspace::paste(std::string text)
{
    const std::string name = fmt::format("Pasted text {}", ++m_pastes);
    m_request.pasted[name] = std::make_shared<const std::string>(std::move(text));
    // Two pastes are two things to compare, and have no folder or file name to tell them apart.
    if (auto folder = Assignment::of(name, Label::Folder, name)) {
        m_request.assignments.push_back(std::move(*folder));
    }
    open({name});
}

void Workspace::close(const std::string& path)
{
    std::vector<std::string> rest = m_request.paths;
    std::erase(rest, path);
    forgetAllBut(rest);
    loadPaths(rest);
}

void Workspace::closeAll()
{
    forgetAllBut({});
    loadPaths({});
}

void Workspace::forgetAllBut(const std::vector<std::string>& paths)
{
    const auto isClosed = [&](const std::string& path) {
        return isAmong(path, m_request.paths) && !isAmong(path, paths);
    };
    std::erase_if(m_request.tablesBySource, [&](const auto& entry) { return isClosed(entry.first); });
    std::erase_if(m_request.assignments, [&](const Assignment& assignment) { return isClosed(assignment.scope()); });
    m_request.linted = {};
    m_request.cache = std::make_shared<LoadCache>();
}

void Workspace::reload()
{
    m_request.cache = std::make_shared<LoadCache>();
    loadPaths(m_request.paths);
}

void Workspace::reloadRecipes()
{
    m_request.cache->doubtRecipes();
    loadPaths(m_request.paths);
}

void Workspace::refresh()
{
    if (!isBusy()) {
        loadPaths(m_request.paths, Mode::Quiet);
    }
}

void Workspace::describe(const std::string& path, const std::vector<Assignment>& assignments)
{
    std::erase_if(m_request.assignments, [&path](const Assignment& assignment) { return assignment.scope() == path; });
    m_request.assignments.insert(m_request.assignments.end(), assignments.begin(), assignments.end());
    loadPaths(m_request.paths);
}

void Workspace::chooseColumns(std::map<std::string, TableChoices> bySource)
{
    m_request.tablesBySource = std::move(bySource);
    reload();
}

void Workspace::setPrices(Prices prices)
{
    m_request.prices = std::move(prices);
    if (!m_request.paths.empty()) {
        loadPaths(m_request.paths);
    }
}

void Workspace::setSlo(Slo slo)
{
    m_request.slo = slo;
    loadPaths(m_request.paths);
}

void Workspace::cancel()
{
    if (m_progress) {
        std::exchange(m_progress, nullptr)->cancel();
        m_request.paths = loadedPaths();
        Q_EMIT loadingChanged();
    }
}

QCoro::Task<> Workspace::loadPaths(std::vector<std::string> paths, Mode mode)
{
    if (m_progress) {
        m_progress->cancel();
    }
    const auto progress = std::make_shared<Progress>();
    m_progress = progress;
    m_mode = mode;
    m_request.paths = std::move(paths);
    Q_EMIT loadingChanged();

    auto future = QtConcurrent::run(surveyAndLoad, m_request, progress);
    Loaded loaded = co_await future;
    // A newer load, Cancel and our own destruction all come down to this.
    if (progress->cancelled()) {
        co_return;
    }
    const bool sameSources = m_request.paths == loadedPaths();
    m_survey = std::move(loaded.survey);
    m_progress.reset();
    if (std::exchange(m_fingerprint, loaded.fingerprint) != loaded.fingerprint || mode == Mode::Shown) {
        m_dataset = std::move(loaded.dataset);
        Q_EMIT datasetChanged(sameSources);
    }
    Q_EMIT loadingChanged();
}

} // namespace sweepscope
