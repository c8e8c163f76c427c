#include "ui/workspace/page.h"

#include <QEvent>
#include <QMetaObject>
#include <QVBoxLayout>

namespace sweepscope {

Page::Page(Info info, ExploreState& shown) : m_info(std::move(info)), m_shown(shown)
{
    setAccessibleName(m_info.name + " page");
    connect(&workspace(), &Workspace::viewChanged, this, &Page::followIfCurrent);
    connect(&shown, &ExploreState::viewChanged, this, &Page::followIfCurrent);
}

void Page::fill(QWidget* content)
{
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(content);
}

void Page::followIfCurrent()
{
    if (workspace().view().page == m_info.id) {
        follow();
    }
}

void Page::changeEvent(QEvent* event)
{
    if (event->type() == QEvent::PaletteChange) {
        QMetaObject::invokeMethod(this, &Page::followIfCurrent, Qt::QueuedConnection);
    }
}

const TableView* Page::table() const
{
    const TableView* found = nullptr;
    for (const TableView* each : findChildren<TableView*>()) {
        found = each->isVisible() && (found == nullptr || !found->hasFocus()) ? each : found;
    }
    return found;
}

ViewCall Page::callOf(ViewCall::Command command) const
{
    const ExploreView& view = *m_shown.view();
    return {workspace().request(),
            {view.options.withFocusAsFilter(view.dataset->points), m_shown.presentation().annotations},
            command};
}

std::optional<ReportSource> Page::report() const
{
    const auto& dataset = m_shown.view()->dataset;
    return dataset->points.empty() ? std::nullopt
                                   : std::optional(ReportSource{dataset, nullptr, callOf(ViewCall::Command::Export)});
}

} // namespace sweepscope
