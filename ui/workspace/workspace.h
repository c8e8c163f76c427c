#pragma once

#include "core/analysis/dataset.h"
#include "core/sources/loader.h"
#include "ui/workspace/source_loader.h"
#include "ui/workspace/workspace_state.h"

#include <QObject>

#include <functional>
#include <memory>

namespace sweepscope {

/// Holds the one value that every page follows, and the dataset that its sources give.
class Workspace : public QObject {
    Q_OBJECT

public:
    /// `request` gives the assignments, table choices and hardware files for every load, and `view` is for the first.
    explicit Workspace(LoadRequest request, const View& view = {});

    const WorkspaceState& state() const { return m_state; }
    const LoadRequest& request() const { return m_state.sources; }
    const WindowView& view() const { return m_state.view; }
    const std::shared_ptr<const Dataset>& dataset() const { return m_loader.loaded().dataset; }
    const SourceLoader& loader() const { return m_loader; }

    /// Replaces all of it, and keeps its view when the sources have been read.
    void restore(WorkspaceState state);

    /// Adds to what is open. Real results and the demo replace each other.
    void open(const std::vector<std::string>& paths);
    void paste(std::string text);
    void close(const std::vector<std::string>& paths);
    void closeAll() { close(request().paths); }
    /// Reads everything again, or only the recipes.
    void reload();
    void reloadRecipes();
    /// Reads the files that have changed, without a sign of it unless that changes the dataset.
    void refresh();
    void cancel();
    /// Changes how the sources are read, and reads them again.
    void editSources(const std::function<void(LoadRequest&)>& edit);

    /// A step that Back undoes.
    void editView(const std::function<void(WindowView&)>& edit);
    /// A change within a step, such as a zoom or a selection.
    void amendView(const std::function<void(WindowView&)>& edit);
    void showPage(PageId page);
    bool canGoBack() const { return !m_behind.empty(); }
    bool canGoForward() const { return !m_ahead.empty(); }
    void goBack() { travel(m_behind, m_ahead); }
    void goForward() { travel(m_ahead, m_behind); }

    void setPlan(PlanDraft plan);
    /// Shows it on the Runs page, where Undo brings back the one before.
    void offerPlan(PlanDraft plan);

Q_SIGNALS:
    /// `isNew` unless it is of the same sources, or of those that were restored.
    void datasetChanged(bool isNew);
    void viewChanged();
    /// Anything of the state.
    void changed();
    /// The user asks to see a finding of the dataset, or if that is null a block.
    void findingRequested(const sweepscope::Block* block, const sweepscope::Finding* finding);

private:
    void load(SourceLoader::Mode mode = SourceLoader::Mode::Shown);
    void takeDataset(const std::vector<std::string>& before);
    /// The view in which the sources that have just been read are first seen.
    WindowView firstView(bool hadSources) const;
    void travel(std::vector<WindowView>& from, std::vector<WindowView>& to);

    /// Its paths are those of the newest load, finished or not.
    WorkspaceState m_state;
    SourceLoader m_loader;
    std::vector<WindowView> m_behind;
    std::vector<WindowView> m_ahead;
    bool m_isRestoring = false;
};

} // namespace sweepscope
