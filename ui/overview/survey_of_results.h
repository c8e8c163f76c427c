#pragma once

#include "ui/workspace/explore_state.h"

namespace sweepscope {

/// A field that some results do not record.
struct Unknown {
    Field field;
    /// "GPU count"
    std::string noun;
    /// What it costs, as a clause.
    std::string loss;
    std::size_t points = 0;
    /// The one that holds the first of those points.
    std::string source = {};
};

/// What the Overview says of a view. It looks at every point, and so is made off the GUI thread.
struct ResultSurvey {
    ExploreViewPtr view;
    std::vector<Tile> tiles = {};
    /// A row for each rule that has standing errors or warnings, the gravest first, and the first finding of each.
    Table findings = {};
    std::vector<const Finding*> examples = {};
    std::vector<Unknown> unknowns = {};
    Table problems = {};
    Table passedOver = {};

    static ResultSurvey of(const ExploreViewPtr& view);
};

} // namespace sweepscope
