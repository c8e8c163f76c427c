#include "ui/plots/series_list.h"

#include "ui/qt_text.h"
#include "ui/theme/theme.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/plain_tree.h"

#include <QAbstractItemView>
#include <QAction>
#include <QEvent>
#include <QIcon>
#include <QLineEdit>
#include <QListWidget>
#include <QListWidgetItem>
#include <QMetaObject>
#include <QPushButton>
#include <QVBoxLayout>

#include <algorithm>
#include <map>

namespace sweepscope {

SeriesList::SeriesList(ExploreState& shown)
    : m_shown(shown),
      m_view(shown.view()),
      m_caption(makeCaption({})),
      m_search(makeSearchField("Search series")),
      m_all(makeButton("Show all series")),
      m_list(new QListWidget)
{
    m_caption->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    m_list->setAccessibleName("Series");
    m_list->setIconSize(swatchSize);
    m_list->setUniformItemSizes(true);
    m_list->setSelectionMode(QAbstractItemView::NoSelection);
    blendIn(*m_list);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(gridUnit / 2);
    for (QWidget* part : std::initializer_list<QWidget*>{m_caption, m_search, m_all, m_list}) {
        column->addWidget(part);
    }
    const auto isolate = [this] {
        if (const int row = m_list->currentRow(); row >= 0) {
            m_shown.toggleFocus(m_view->chart.legend.at(static_cast<std::size_t>(row)).focus);
        }
    };
    connect(m_list, &QListWidget::itemClicked, this, isolate);
    QAction* byKey = m_list->addAction("Show Only This Series", this, isolate);
    byKey->setShortcuts({Qt::Key_Space, Qt::Key_Return, Qt::Key_Enter});
    byKey->setShortcutContext(Qt::WidgetShortcut);
    connect(m_all, &QPushButton::clicked, this,
            [this] { m_shown.editOptions([](ChartOptions& options) { options.focus.reset(); }); });
    connect(m_search, &QLineEdit::textChanged, this, &SeriesList::applySearch);
    connect(&shown, &ExploreState::viewChanged, this, &SeriesList::rebuild);
}

void SeriesList::changeEvent(QEvent* event)
{
    if (event->type() == QEvent::PaletteChange) {
        QMetaObject::invokeMethod(this, &SeriesList::rebuild, Qt::QueuedConnection);
    }
}

void SeriesList::rebuild()
{
    constexpr int mostRows = 7;
    const int current = m_list->currentRow();
    m_view = m_shown.view();
    const std::vector<LegendEntry>& legend = m_view->chart.legend;
    std::vector<std::string> names;
    std::ranges::transform(legend, std::back_inserter(names), &LegendEntry::name);
    const std::string shared = takeSharedWords(names);
    m_caption->setText(plain(shared.empty() ? "Series" : "Series, all " + shared));
    m_list->clear();
    std::map<SeriesStyle, QIcon> swatches;
    for (std::size_t i = 0; i < legend.size(); ++i) {
        // Looks come round again after sixty.
        const SeriesStyle style{legend[i].style.colour, legend[i].style.variant % 60};
        if (!swatches.contains(style)) {
            swatches[style] = swatchIcon(style, Theme::of(palette()));
        }
        auto* item = new QListWidgetItem(swatches[style], plain(names[i]));
        item->setData(Qt::AccessibleTextRole, plain(legend[i].name));
        item->setToolTip(
            tooltip((legend[i].focus.poolsFrameworks ? "Show each series of " : "Show only ") + legend[i].name));
        m_list->addItem(item);
    }
    m_list->setCurrentRow(m_list->hasFocus() ? std::max(std::min(current, m_list->count() - 1), 0) : -1);
    m_list->setFixedHeight(std::min(m_list->count(), mostRows) * std::max(m_list->sizeHintForRow(0), 0) + 2);
    m_search->setVisible(m_list->count() > 1);
    m_all->setVisible(m_view->options.focus.has_value());
    applySearch();
}

void SeriesList::applySearch()
{
    for (int row = 0; row < m_list->count(); ++row) {
        m_list->setRowHidden(
            row, m_list->count() > 1 &&
                     !matchesSearch(m_list->item(row)->data(Qt::AccessibleTextRole).toString(), m_search->text()));
    }
}

} // namespace sweepscope
