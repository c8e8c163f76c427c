#include "ui/tables/table_tabs.h"

#include "ui/qt_text.h"
#include "ui/theme/icons.h"
#include "ui/widgets/controls.h"

#include <QHBoxLayout>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QScopedValueRollback>
#include <QTabWidget>
#include <QToolButton>
#include <QWidget>

namespace sweepscope {

namespace {

TableView* tableIn(QWidget* pane)
{
    auto* table = qobject_cast<TableView*>(pane);
    return table != nullptr || pane == nullptr ? table : pane->findChild<TableView*>();
}

} // namespace

TableTabs::TableTabs(const QString& accessibleName)
    : Card({}, gridUnit / 2),
      m_tabs(new QTabWidget),
      m_tools(new QHBoxLayout),
      m_extent(new QLabel),
      m_search(makeSearchField("Search " + accessibleName))
{
    m_tabs->setAccessibleName(accessibleName);
    m_tabs->setDocumentMode(true);
    m_extent->setFont(textFont(TextSize::Small));
    m_extent->setForegroundRole(QPalette::PlaceholderText);
    m_search->setFixedWidth(16 * gridUnit);
    QToolButton* columns = makeIconButton(Glyph::Columns, "Columns of " + accessibleName);
    QToolButton* copy = makeIconButton(Glyph::Copy, "Copy from " + accessibleName);
    columns->setToolTip("Choose columns");
    copy->setToolTip("Copy the selected rows, or all");
    attachMenu(*columns, [this](QMenu& menu) { currentTable()->fillColumnMenu(menu); });
    attachMenu(*copy, [this](QMenu& menu) { currentTable()->fillCopyMenu(menu); });
    m_tableTools = inRow({m_extent, m_search, columns, copy});
    auto* corner = new QWidget;
    corner->setLayout(m_tools);
    m_tools->setContentsMargins(0, 0, gridUnit / 2, 3);
    m_tools->addWidget(m_tableTools);
    m_tabs->setCornerWidget(corner);
    column().addWidget(m_tabs);
    connect(m_search, &QLineEdit::textChanged, this, [this](const QString& search) {
        if (TableView* table = currentTable()) {
            table->setSearch(search);
        }
    });
    connect(m_tabs, &QTabWidget::currentChanged, this, [this] {
        m_chosen = m_isOffering ? m_chosen : m_tabs->currentWidget();
        showTools();
    });
}

TableView* TableTabs::addTable(const QString& name)
{
    auto* table = new TableView(name);
    addPane(table, name);
    return table;
}

void TableTabs::addPane(QWidget* pane, const QString& name)
{
    const QScopedValueRollback offering(m_isOffering, true);
    m_names[pane] = name;
    m_tabs->addTab(pane, name);
    if (const TableView* table = tableIn(pane)) {
        connect(table, &TableView::extentChanged, this, &TableTabs::showTools);
    }
}

void TableTabs::addTool(QWidget* tool)
{
    m_tools->insertWidget(0, tool);
}

void TableTabs::setCount(QWidget* pane, std::size_t count)
{
    m_tabs->setTabText(m_tabs->indexOf(pane), m_names.at(pane) + "  " + plain(readable(static_cast<double>(count))));
    offer(pane, count > 0);
}

void TableTabs::offer(QWidget* pane, bool isOffered)
{
    const QScopedValueRollback offering(m_isOffering, true);
    offerTab(*m_tabs, m_tabs->indexOf(pane), isOffered);
    int first = 0;
    while (first < m_tabs->count() && !m_tabs->isTabVisible(first)) {
        ++first;
    }
    m_tabs->setCurrentIndex(m_tabs->isTabVisible(m_tabs->indexOf(m_chosen)) ? m_tabs->indexOf(m_chosen) : first);
    setVisible(first < m_tabs->count());
}

void TableTabs::setTable(TableView* view, Table table)
{
    setCount(view, table.rows.size());
    view->setTable(std::move(table));
}

TableView* TableTabs::currentTable() const
{
    return tableIn(m_tabs->currentWidget());
}

void TableTabs::showTools()
{
    const TableView* table = currentTable();
    m_tableTools->setEnabled(table != nullptr);
    m_extent->setText(table ? table->extent() : "");
    if (const QString search = table ? table->search() : ""; search != m_search->text()) {
        m_search->setText(search);
    }
}

} // namespace sweepscope
