#include "ui/workspace/workspace.h"

#include "core/sources/load_cache.h"
#include "core/support/lists.h"

#include <fmt/format.h>

#include <utility>

namespace sweepscope {

Workspace::Workspace(LoadRequest request, const View& view) : m_state{std::move(request)}
{
    m_state.sources.paths.clear();
    m_state.sources.cache = std::make_shared<LoadCache>();
    m_state.view.take(view);
    connect(&m_loader, &SourceLoader::arrived, this, &Workspace::takeDataset);
    connect(this, &Workspace::viewChanged, this, &Workspace::changed);
}

void Workspace::restore(WorkspaceState state)
{
    m_state = std::move(state);
    m_isRestoring = true;
    reload();
}

void Workspace::open(const std::vector<std::string>& paths)
{
    if (isAmong(demoPath, request().paths) || isAmong(demoPath, paths)) {
        closeAll();
    }
    for (const std::string& path : paths) {
        addOnce(m_state.sources.paths, path);
    }
    load();
}

void Workspace::paste(std::string text)
{
    std::string name;
    for (int number = 1; name.empty() || isAmong(name, request().paths); ++number) {
        name = fmt::format("Pasted text {}", number);
    }
    m_state.sources.pasted[name] = std::make_shared<const std::string>(std::move(text));
    // Two pastes are two things to compare, and have no folder or file name to tell them apart.
    if (auto folder = Assignment::of(name, Label::Folder, name)) {
        m_state.sources.assignments.push_back(std::move(*folder));
    }
    open({name});
}

void Workspace::close(const std::vector<std::string>& paths)
{
    const auto isClosed = [closed = paths](const std::string& path) { return isAmong(path, closed); };
    LoadRequest& sources = m_state.sources;
    std::erase_if(sources.paths, isClosed);
    std::erase_if(sources.pasted, [&isClosed](const auto& entry) { return isClosed(entry.first); });
    std::erase_if(sources.tablesBySource, [&isClosed](const auto& entry) { return isClosed(entry.first); });
    std::erase_if(sources.assignments,
                  [&isClosed](const Assignment& assignment) { return isClosed(assignment.scope()); });
    m_state.recipes.clear();
    m_state.review.reset();
    m_isRestoring = false;
    reload();
}

void Workspace::reload()
{
    m_state.sources.cache = std::make_shared<LoadCache>();
    load();
}

void Workspace::reloadRecipes()
{
    m_state.sources.cache->doubtRecipes();
    load();
}

void Workspace::refresh()
{
    if (!m_loader.isBusy()) {
        load(SourceLoader::Mode::Quiet);
    }
}

void Workspace::cancel()
{
    if (m_loader.isBusy()) {
        m_state.sources.paths = m_loader.loaded().paths();
        m_isRestoring = false;
        m_loader.cancel();
    }
}

void Workspace::editSources(const std::function<void(LoadRequest&)>& edit)
{
    const auto tables = request().tablesBySource;
    edit(m_state.sources);
    if (tables != request().tablesBySource) {
        reload();
    } else {
        load();
    }
}

void Workspace::load(SourceLoader::Mode mode)
{
    m_loader.load(m_state.sources, m_state.recipes, mode);
    if (mode == SourceLoader::Mode::Shown) {
        Q_EMIT changed();
    }
}

WindowView Workspace::firstView(bool hadSources) const
{
    WindowView first = view();
    if (hadSources) {
        // Only what suits any results stays.
        first = {.options = {.axes = first.options.axes, .logX = first.options.logX, .logY = first.options.logY},
                 .presentation = {{first.presentation.annotations.loadLabels, {}}, {}, {}}};
        first.comparison = m_state.review ? view().comparison : std::nullopt;
    }
    const Dataset& opened = *dataset();
    first.page = opened.sources.empty() && view().page == PageId::Runs ? PageId::Runs : m_loader.loaded().landing;
    if (opened.sources.size() == 1 && opened.snapshots.size() == 1 &&
        opened.snapshots.front().path == opened.sources.front().path) {
        first.take((hadSources ? View() : first.portable()).orElse(opened.snapshots.front().view));
        first.page = first.comparison ? PageId::Compare : first.page;
    }
    return first;
}

void Workspace::takeDataset(const std::vector<std::string>& before)
{
    m_state.sources.pasted.insert(m_loader.loaded().piped.begin(), m_loader.loaded().piped.end());
    const bool wasRestored = std::exchange(m_isRestoring, false);
    const bool isNew = before != request().paths && !wasRestored;
    if (isNew) {
        m_state.view = firstView(!before.empty());
    }
    if (isNew || wasRestored) {
        m_behind.clear();
        m_ahead.clear();
    }
    Q_EMIT datasetChanged(isNew);
    Q_EMIT viewChanged();
}

void Workspace::editView(const std::function<void(WindowView&)>& edit)
{
    constexpr std::size_t mostSteps = 100;
    WindowView edited = view();
    edit(edited);
    if (edited != view()) {
        m_behind.push_back(std::exchange(m_state.view, std::move(edited)));
        m_behind.erase(m_behind.begin(), m_behind.begin() + (m_behind.size() > mostSteps ? 1 : 0));
        m_ahead.clear();
        Q_EMIT viewChanged();
    }
}

void Workspace::amendView(const std::function<void(WindowView&)>& edit)
{
    const WindowView before = view();
    edit(m_state.view);
    if (view() != before) {
        Q_EMIT viewChanged();
    }
}

void Workspace::showPage(PageId page)
{
    editView([page](WindowView& edited) { edited.page = page; });
}

void Workspace::travel(std::vector<WindowView>& from, std::vector<WindowView>& to)
{
    if (!from.empty()) {
        to.push_back(std::exchange(m_state.view, std::move(from.back())));
        from.pop_back();
        Q_EMIT viewChanged();
    }
}

void Workspace::setPlan(PlanDraft plan)
{
    if (plan != m_state.plan) {
        m_state.plan = std::move(plan);
        Q_EMIT changed();
    }
}

void Workspace::offerPlan(PlanDraft plan)
{
    setPlan(std::move(plan));
    showPage(PageId::Runs);
}

} // namespace sweepscope
