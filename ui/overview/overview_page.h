#pragma once

#include "core/publish/view_command.h"
#include "ui/overview/survey_of_results.h"
#include "ui/plots/panel_picture.h"
#include "ui/tables/table_tabs.h"
#include "ui/tables/table_view.h"
#include "ui/widgets/card.h"
#include "ui/widgets/tile_row.h"
#include "ui/workspace/explore_state.h"
#include "ui/workspace/page.h"

#include <array>
#include <memory>

class QLabel;
class QScrollArea;
class QWidget;

namespace sweepscope {

/// What was found, what is wrong with it, what is not known, and the panels that hold the most.
class OverviewPage : public Page {
    Q_OBJECT

public:
    explicit OverviewPage(ExploreState& shown);

    Badge badge() const override;
    bool isComputing() const override { return m_job.isRunning(); }
    std::optional<ShownChart> chart() const override;
    std::optional<ViewCall> command() const override { return callOf(ViewCall::Command::Front); }
    void revealProblems();

protected:
    void follow() override;

private:
    static constexpr std::size_t mostPictures = 3;

    QWidget* makePictures();
    void showSurvey();
    void showUnknowns();

    ExploreViewPtr m_surveyed;
    std::shared_ptr<const ResultSurvey> m_survey;
    NewestJob m_job;
    QScrollArea* m_scroller;
    QLabel* m_headline;
    TileRow* m_tiles;
    Card* m_unknowns;
    QWidget* m_unknownRows = nullptr;
    TableTabs* m_findingTabs;
    TableView* m_findings;
    std::array<PanelPicture*, mostPictures> m_pictures{};
    QWidget* m_pictureRow;
    TableTabs* m_fileTabs;
    TableView* m_problems;
    TableView* m_passedOver;
};

} // namespace sweepscope
