#pragma once

#include "core/analysis/compare/pair.h"
#include "core/render/plot/chart.h"
#include "ui/tables/table_view.h"
#include "ui/theme/icons.h"
#include "ui/workspace/explore_state.h"
#include "ui/workspace/report_source.h"
#include "ui/workspace/workspace_state.h"

#include <QWidget>

#include <memory>

namespace sweepscope {

/// What the inspector is to show.
struct Inspected {
    /// Keeps the rest alive.
    std::shared_ptr<const Dataset> dataset = {};
    /// None, one run, or the repeats of two configurations.
    std::vector<PointList> sides = {};
    /// Set where the two were judged as base and candidate.
    const Pair* pair = nullptr;

    bool operator==(const Inspected&) const = default;
};

/// A chart as it is on show.
struct ShownChart {
    /// Keeps alive what the chart points into.
    std::shared_ptr<const void> owner;
    Chart chart;
    Presentation presentation = {};
    /// What to say above its rows; may be empty.
    Prose::Paragraph verdict = {};
    /// The place of the first panel that is in sight.
    std::size_t firstInSight = 0;
};

/// One page of the window. It shows what the workspace says and keeps no choice of its own, so that Back, a restart and
/// a snapshot need nothing from it.
class Page : public QWidget {
    Q_OBJECT

public:
    struct Info {
        PageId id;
        QString name;
        Glyph glyph;
        QString shortcut;
        /// Sources, limits and filters hold on it.
        bool showsResults = true;
    };
    /// The count beside its icon.
    struct Badge {
        std::size_t count = 0;
        Tone tone = Tone::Plain;
        /// "2 errors"
        std::string meaning = {};
    };

    Page(Info info, ExploreState& shown);

    const Info& about() const { return m_info; }
    virtual Badge badge() const { return {}; }
    virtual bool isComputing() const { return false; }
    /// Its own part of the sidebar; may be null.
    virtual QWidget* sidePanel() const { return nullptr; }
    virtual Inspected inspected() const { return {}; }
    virtual void clearSelection() {}

    virtual std::optional<ShownChart> chart() const { return std::nullopt; }
    /// The one that has the focus, or else the last in sight; may be null.
    const TableView* table() const;
    /// By default, of the results as Explore has them.
    virtual std::optional<ReportSource> report() const;
    /// The command that prints what it shows.
    virtual std::optional<ViewCall> command() const { return std::nullopt; }

Q_SIGNALS:
    /// In anything that the functions above give.
    void changed();

protected:
    /// Called while it is the workspace's page: as it comes forward, and whenever the workspace, the results on show or
    /// the theme change.
    virtual void follow() = 0;
    void changeEvent(QEvent* event) override;

    Workspace& workspace() const { return m_shown.workspace(); }
    ExploreState& shown() const { return m_shown; }
    /// Gives it the whole page.
    void fill(QWidget* content);
    /// For the results on show, without a comparison.
    ViewCall callOf(ViewCall::Command command) const;

private:
    void followIfCurrent();

    Info m_info;
    ExploreState& m_shown;
};

} // namespace sweepscope
