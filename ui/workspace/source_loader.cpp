#include "ui/workspace/source_loader.h"

#include "core/sources/side_loading.h"
#include "core/support/digest.h"
#include "core/support/lists.h"
#include "core/support/text.h"
#include "ui/workspace/freed_aside.h"

#include <QCoroFuture>
#include <QFileInfo>
#include <QtConcurrentRun>
#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace sweepscope {
namespace {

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

/// Two results of one load are a bug report.
bool isBeforeAndAfter(const Dataset& dataset, const LoadRequest& request)
{
    const std::vector<Point>& points = dataset.points;
    return points.size() == 2 && points[0].figures[Metric::Concurrency] == points[1].figures[Metric::Concurrency] &&
           points[0].figures[Metric::RequestRate] == points[1].figures[Metric::RequestRate] &&
           panelOf(points[0]) == panelOf(points[1]) &&
           (dataset.sources.size() == 2 || request.pasted.contains(dataset.sources.front().path));
}

PageId landingFor(const Dataset& dataset, const LoadRequest& request)
{
    const std::size_t panels = groupIntoPanels(Filter().select(dataset.points)).size();
    // A checkout may hold a few results of its own, which are not what it was opened for.
    const bool isAllRecipes =
        std::ranges::all_of(dataset.sources, [](const SourceSummary& source) { return source.sweeps > 0; });
    const bool isAnyJoined =
        std::ranges::any_of(dataset.points, [](const Point& point) { return point.join != nullptr; });
    if (panels > Chart::fewPanels) {
        return PageId::Overview;
    }
    if (!dataset.lint.trees.empty() && (dataset.points.empty() || (isAllRecipes && !isAnyJoined))) {
        return PageId::Lint;
    }
    if (isBeforeAndAfter(dataset, request)) {
        return PageId::Compare;
    }
    return dataset.points.empty() && dataset.evals.empty() ? PageId::Overview : PageId::Explore;
}

Loaded surveyAndLoad(const LoadRequest& request, const std::string& recipes, const std::shared_ptr<Progress>& progress)
{
    Survey survey = surveyOf(request.paths);
    const auto dataset = freedAside(loadWithRecipes(request, recipes, *progress));
    Loaded loaded{dataset, std::move(survey), fingerprintOf(*dataset), landingFor(*dataset, request)};
    std::ranges::copy_if(request.paths, std::back_inserter(loaded.gone), [&request](const std::string& path) {
        return path != "-" && !request.pasted.contains(path) && !QFileInfo::exists(QString::fromStdString(path));
    });
    for (const Point& point : dataset->points) {
        if (const SourceFile& file = *point.source.file; file.bytes && isAmong(file.displayPath, request.paths)) {
            loaded.piped.try_emplace(file.displayPath, file.bytes);
        }
    }
    return loaded;
}

} // namespace

std::vector<std::string> Loaded::paths() const
{
    std::vector<std::string> all;
    std::ranges::transform(dataset->sources, std::back_inserter(all), &SourceSummary::path);
    return all;
}

SourceLoader::~SourceLoader()
{
    if (m_progress) {
        m_progress->cancel();
    }
}

void SourceLoader::cancel()
{
    if (m_progress) {
        std::exchange(m_progress, nullptr)->cancel();
        Q_EMIT loadingChanged();
    }
}

QCoro::Task<> SourceLoader::load(LoadRequest request, std::string recipes, Mode mode)
{
    if (m_progress) {
        m_progress->cancel();
    }
    const auto progress = std::make_shared<Progress>();
    m_progress = progress;
    m_mode = mode;
    Q_EMIT loadingChanged();

    auto future = QtConcurrent::run(surveyAndLoad, std::move(request), std::move(recipes), progress);
    Loaded loaded = co_await future;
    // A newer load, Cancel and our own destruction all come down to this.
    if (progress->cancelled()) {
        co_return;
    }
    m_progress.reset();
    if (loaded.fingerprint != m_loaded.fingerprint || mode == Mode::Shown) {
        const Loaded before = std::exchange(m_loaded, std::move(loaded));
        Q_EMIT arrived(before.paths());
    } else {
        m_loaded.survey = std::move(loaded.survey);
    }
    Q_EMIT loadingChanged();
}

} // namespace sweepscope
