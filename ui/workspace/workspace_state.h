#pragma once

#include "core/analysis/compare/history.h"
#include "core/analysis/view.h"
#include "core/render/plot/presentation.h"
#include "core/render/text/prose.h"
#include "core/sources/loader.h"

namespace sweepscope {

enum class PageId : std::uint8_t { Overview, Explore, Compare, History, Lint, Runs };

struct HistoryChoice {
    /// By its name; empty for the one that shifted most.
    std::string series = {};
    std::optional<Metric> metric = {};
    std::optional<double> at = {};

    bool operator==(const HistoryChoice&) const = default;
};

/// By names that outlast a reload.
struct Selection {
    /// The ids of up to two points.
    std::vector<std::string> points = {};
    /// The full name of a compared curve, and the id of a pair's candidate.
    std::string curve = {};
    std::string pair = {};
    /// The way to a row of the Lint page.
    std::vector<std::string> finding = {};

    bool operator==(const Selection&) const = default;
};

/// All that Back and Forward step through.
struct WindowView {
    PageId page = PageId::Overview;
    ChartOptions options = {};
    Presentation presentation = {};
    /// Nothing for the likeliest sides.
    std::optional<CompareChoice> comparison = {};
    bool showsChangedOnly = true;
    HistoryChoice history = {};
    Selection selection = {};

    /// The part that a command or a snapshot has too.
    View portable() const { return {options, presentation.annotations, comparison}; }
    void take(const View& view)
    {
        options = view.options;
        presentation.annotations = view.annotations;
        comparison = view.comparison;
    }
    bool operator==(const WindowView&) const = default;
};

struct PlanDraft {
    std::string text = {};
    /// Where its paths start.
    std::string folder = {};

    bool operator==(const PlanDraft&) const = default;
};

/// What a review concluded that its sources alone do not tell.
struct ReviewNotes {
    Prose::Paragraph outcome;
    Table signOff;
    std::vector<std::string> command;
};

/// Everything that the user has said to the window.
struct WorkspaceState {
    /// Paths, pastes, labels, and how tables are read.
    LoadRequest sources = {};
    /// As SideChoice has them, for all that is open.
    std::string recipes = {};
    std::optional<ReviewNotes> review = {};
    WindowView view = {};
    PlanDraft plan = {};
};

} // namespace sweepscope
