#pragma once

#include "core/analysis/compare/comparison.h"
#include "core/analysis/view.h"
#include "core/publish/view_command.h"
#include "core/render/text/prose.h"
#include "ui/workspace/workspace.h"
#include "ui/workspace/workspace_state.h"

#include <QStringList>

#include <array>
#include <map>
#include <memory>

namespace sweepscope {

/// A comparison with all that its page shows of it, made off the GUI thread. It holds the datasets that it points into.
struct CompareView {
    std::shared_ptr<const Dataset> dataset = std::make_shared<const Dataset>();
    CompareChoice choice = {};
    ChartOptions options = {};
    /// Of the base and the candidate: `dataset`, unless that side is read alone.
    std::array<std::shared_ptr<const Dataset>, 2> sides = {};
    /// For each, the days that its sources have, the newest first.
    std::array<std::vector<std::string>, 2> dates = {};
    /// Or what to do to get one.
    Outcome<Comparison> comparison = failure(std::string());
    Prose::Paragraph why = {};
    /// The gravest first; and how many of them are not within noise.
    PairList pairs = {};
    std::size_t changedPairs = 0;
    std::vector<const ComparedCurve*> curves = {};
    /// For each of those, its verdict and name.
    QStringList curveNames = {};
    std::vector<Metric> leadingMetrics = {};
    /// By the names of their tabs.
    std::map<std::string, Table> tables = {};
};

using CompareViewPtr = std::shared_ptr<const CompareView>;

/// The workspace's choice; or else its last two sources, or whatever two sides its only one holds.
CompareChoice sidesChosenIn(const Workspace& workspace);

/// `before` lends the sides that were read alone, as far as they still hold.
CompareViewPtr makeCompareView(const WorkspaceState& state, CompareView asked, const CompareView& before);

/// What gives the same comparison on a command line.
ViewCall callOfComparison(const CompareView& view, const Workspace& workspace);

} // namespace sweepscope
