#pragma once

#include "core/render/text/table.h"
#include "ui/tables/table_view.h"
#include "ui/widgets/card.h"

#include <map>

class QHBoxLayout;
class QLabel;
class QLineEdit;
class QTabWidget;
class QWidget;

namespace sweepscope {

/// A card of tabs, with the search, the choice of columns and Copy for the table on show.
class TableTabs : public Card {
    Q_OBJECT

public:
    explicit TableTabs(const QString& accessibleName);

    QTabWidget& tabs() const { return *m_tabs; }
    /// The tab is named as the table is.
    TableView* addTable(const QString& name);
    /// It may hold a table.
    void addPane(QWidget* pane, const QString& name);
    /// Beside the search.
    void addTool(QWidget* tool);

    /// Puts the count in its tab's name, and hides the tab at 0; the card goes with its last tab.
    void setCount(QWidget* pane, std::size_t count);
    void offer(QWidget* pane, bool isOffered);
    /// Fills it, and sets its count.
    void setTable(TableView* view, Table table);

private:
    TableView* currentTable() const;
    void showTools();

    QTabWidget* m_tabs;
    QHBoxLayout* m_tools;
    QLabel* m_extent;
    QLineEdit* m_search;
    QWidget* m_tableTools;
    std::map<QWidget*, QString> m_names;
    /// The user's choice, as against a tab that came forward because the others emptied.
    QWidget* m_chosen = nullptr;
    bool m_isOffering = false;
};

} // namespace sweepscope
