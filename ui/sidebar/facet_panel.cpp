#include "ui/sidebar/facet_panel.h"

#include "ui/qt_text.h"
#include "ui/theme/theme.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/plain_tree.h"

#include <QLineEdit>
#include <QPushButton>
#include <QScrollBar>
#include <QTreeWidget>
#include <QTreeWidgetItem>
#include <QVBoxLayout>

#include <map>
#include <utility>

namespace sweepscope {
namespace {

constexpr std::size_t mostValuesShownOpen = 12;

} // namespace

FacetPanel::FacetPanel(ExploreState& state, QWidget* parent)
    : QWidget(parent),
      m_state(state),
      m_view(state.view()),
      m_search(makeSearchField("Search filters")),
      m_tree(makeTwoColumnTree("Filters", 0)),
      m_clearButton(makeButton("Clear filters"))
{
    blendIn(*m_tree);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(gridUnit / 2);
    layout->addWidget(makeCaption("Filters"));
    layout->addWidget(m_search);
    layout->addWidget(m_tree, 1);
    layout->addWidget(m_clearButton);
    connect(m_search, &QLineEdit::textChanged, this, &FacetPanel::applySearch);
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
        QTreeWidgetItem* group = addGroup(*m_tree, plain(capitalised(replaced(heading(facet.field), "_", " "))));
        group->setExpanded(
            wasOpen.try_emplace(group->text(0), facet.values.size() <= mostValuesShownOpen).first->second);
        for (const FacetValue& value : facet.values) {
            const std::string text = value.value.empty() ? "not recorded" : displayText(facet.field, value.value);
            auto* item = new QTreeWidgetItem(group, {plain(text)});
            item->setToolTip(0, tooltip(text));
            item->setTextAlignment(1, Qt::AlignRight | Qt::AlignVCenter);
            item->setForeground(1, quietGrey());
        }
    }
    m_search->setEnabled(!m_view->facets.empty());
    m_search->setPlaceholderText(m_view->facets.empty() ? "The points differ in nothing" : "Search");
    applySearch();
    m_tree->doItemsLayout();
    m_tree->verticalScrollBar()->setValue(scrolled);
}

void FacetPanel::applySearch()
{
    const QString search = m_search->text();
    for (int i = 0; i < m_tree->topLevelItemCount(); ++i) {
        QTreeWidgetItem* group = m_tree->topLevelItem(i);
        bool hasAny = false;
        for (int row = 0; row < group->childCount(); ++row) {
            const bool fits = matchesSearch(group->text(0) + " " + group->child(row)->text(0), search);
            group->child(row)->setHidden(!fits);
            hasAny = hasAny || fits;
        }
        group->setHidden(!hasAny);
        group->setExpanded(group->isExpanded() || !search.isEmpty());
    }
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
