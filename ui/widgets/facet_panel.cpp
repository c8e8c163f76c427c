#include "ui/widgets/facet_panel.h"

#include "ui/qt_text.h"
#include "ui/widgets/limit_panel.h"
#include "ui/widgets/plain_tree.h"

#include <QPushButton>
#include <QScrollBar>
#include <QVBoxLayout>

namespace sweepscope {
namespace {

constexpr std::size_t mostValuesShownOpen = 12;

} // namespace

FacetPanel::FacetPanel(ExploreState& state, QWidget* parent)
    : QWidget(parent),
      m_state(state),
      m_view(state.view()),
      m_tree(makeTwoColumnTree("Filters", 0)),
      m_clearButton(new QPushButton("Clear filters"))
{
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(6, 0, 0, 6);
    layout->addWidget(new LimitPanel(state));
    layout->addWidget(m_tree, 1);
    layout->addWidget(m_clearButton);
    m_clearButton->setAccessibleName(m_clearButton->text());
    m_clearButton->hide();

    connect(&state, &ExploreState::viewChanged, this, &FacetPanel::showView);
    connect(m_tree, &QTreeWidget::itemChanged, this, &FacetPanel::applyTick);
    connect(m_clearButton, &QPushButton::clicked, this,
            [this] { m_state.editOptions([](ChartOptions& options) { options.filter = {}; }); });
}

void FacetPanel::rebuild()
{
    // A live folder brings a new dataset with every result, and the user's place must outlast that.
    std::map<QString, bool> wasOpen;
    for (int i = 0; i < m_tree->topLevelItemCount(); ++i) {
        wasOpen[m_tree->topLevelItem(i)->text(0)] = m_tree->topLevelItem(i)->isExpanded();
    }
    const int scrolled = m_tree->verticalScrollBar()->value();
    m_tree->clear();
    for (const Facet& facet : m_view->facets) {
        QTreeWidgetItem* group = addGroup(*m_tree, plain(heading(facet.field)));
        group->setExpanded(
            wasOpen.try_emplace(group->text(0), facet.values.size() <= mostValuesShownOpen).first->second);
        for (const FacetValue& value : facet.values) {
            const std::string text = value.value.empty() ? "not recorded" : displayText(facet.field, value.value);
            auto* item = new QTreeWidgetItem(group, {plain(text)});
            item->setToolTip(0, tooltip(text));
            item->setTextAlignment(1, Qt::AlignRight | Qt::AlignVCenter);
        }
    }
    m_tree->doItemsLayout();
    m_tree->verticalScrollBar()->setValue(scrolled);
}

void FacetPanel::showView()
{
    const QSignalBlocker blocker(m_tree);
    // One dataset always has the same facets, so a filter keeps the scroll position and the keyboard's place.
    if (std::exchange(m_view, m_state.view())->dataset != m_state.view()->dataset) {
        rebuild();
    }
    int groupIndex = 0;
    for (const Facet& facet : m_view->facets) {
        const QTreeWidgetItem* group = m_tree->topLevelItem(groupIndex++);
        int itemIndex = 0;
        for (const FacetValue& value : facet.values) {
            QTreeWidgetItem* item = group->child(itemIndex++);
            item->setText(1, plain(readable(static_cast<double>(value.count))));
            item->setCheckState(0,
                                m_view->options.filter.wants(facet.field, value.value) ? Qt::Checked : Qt::Unchecked);
        }
    }
    m_clearButton->setVisible(!m_view->options.filter.empty());
}

void FacetPanel::applyTick(QTreeWidgetItem* item)
{
    QTreeWidgetItem* group = item->parent();
    if (!group) {
        return;
    }
    const Facet& facet = m_view->facets.at(static_cast<std::size_t>(m_tree->indexOfTopLevelItem(group)));
    const FacetValue& value = facet.values.at(static_cast<std::size_t>(group->indexOfChild(item)));
    m_state.editOptions([&](ChartOptions& options) {
        options.filter.want(facet.field, value.value, item->checkState(0) == Qt::Checked);
    });
}

} // namespace sweepscope
