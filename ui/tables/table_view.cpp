#include "ui/tables/table_view.h"

#include "ui/qt_text.h"
#include "ui/theme/theme.h"

#include <QAction>
#include <QClipboard>
#include <QContextMenuEvent>
#include <QFontMetrics>
#include <QGuiApplication>
#include <QHeaderView>
#include <QItemSelection>
#include <QItemSelectionModel>
#include <QItemSelectionRange>
#include <QKeyEvent>
#include <QKeySequence>
#include <QMenu>
#include <QModelIndex>
#include <QResizeEvent>
#include <QScopedValueRollback>
#include <QScrollBar>
#include <QShowEvent>
#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace sweepscope {
namespace {

constexpr std::size_t mostOrderedAtOnce = 1000;
constexpr int mostWrapped = 300;

/// On two lines, where that is narrower.
int headingWidth(const QString& heading, const QFontMetrics& metrics)
{
    int narrowest = metrics.horizontalAdvance(heading);
    for (qsizetype at = heading.indexOf(' '); at > 0; at = heading.indexOf(' ', at + 1)) {
        narrowest = std::min(narrowest, std::max(metrics.horizontalAdvance(heading.left(at)),
                                                 metrics.horizontalAdvance(heading.mid(at + 1))));
    }
    return narrowest;
}

} // namespace

TableView::TableView(const QString& accessibleName) : m_model(new TableModel(this))
{
    setAccessibleName(accessibleName);
    QTableView::setModel(m_model);
    setSelectionBehavior(SelectRows);
    setSelectionMode(ExtendedSelection);
    setEditTriggers(NoEditTriggers);
    setAlternatingRowColors(true);
    setShowGrid(false);
    setWordWrap(false);
    setTabKeyNavigation(false);
    setFrameShape(NoFrame);
    setHorizontalScrollMode(ScrollPerPixel);
    setMinimumHeight(4 * fontMetrics().height());
    verticalHeader()->hide();
    verticalHeader()->setMinimumSectionSize(1);
    verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 7);
    QHeaderView* header = horizontalHeader();
    // With ours, it would look at every selected row each time that it is painted.
    header->setSelectionModel(new QItemSelectionModel(m_model, header));
    header->setHighlightSections(false);
    header->setFont(textFont(TextSize::Small));
    header->setSortIndicator(-1, Qt::AscendingOrder);
    header->setSortIndicatorClearable(true);
    setSortingEnabled(true);
    connect(header, &QHeaderView::sortIndicatorChanged, this, [this](int column, Qt::SortOrder order) {
        m_order.sortedBy = column >= 0 && column < m_model->columnCount()
                               ? m_model->rows().headings[static_cast<std::size_t>(column)]
                               : "";
        m_order.isDescending = order == Qt::DescendingOrder;
        reorder();
    });
    connect(selectionModel(), &QItemSelectionModel::selectionChanged, this, &TableView::takeSelection);
    connect(this, &QTableView::clicked, this,
            [this](const QModelIndex& index) { Q_EMIT rowPicked(sourceRow(index.row())); });
    connect(this, &QTableView::activated, this,
            [this](const QModelIndex& index) { Q_EMIT rowActivated(sourceRow(index.row())); });
}

void TableView::setRows(Rows rows)
{
    m_rows = std::move(rows);
    m_chosen.clear();
    m_needs.clear();
    // No row of the old table may be clicked while the new one is put in order.
    list(RowOrder().applyTo(m_rows));
    if (!m_order.search.isEmpty() || !m_order.sortedBy.empty()) {
        reorder();
    } else {
        m_ordering.drop();
    }
}

void TableView::setSearch(const QString& search)
{
    if (std::exchange(m_order.search, search) != search) {
        reorder();
    }
}

void TableView::reorder()
{
    m_ordering.drop();
    if (m_rows.count <= mostOrderedAtOnce) {
        list(m_order.applyTo(m_rows));
        return;
    }
    m_ordering.start([order = m_order, rows = m_rows] { return order.applyTo(rows); },
                     [this](std::vector<std::size_t> order) { list(std::move(order)); });
}

void TableView::list(std::vector<std::size_t> order)
{
    const int scrolled = verticalScrollBar()->value();
    m_model->reset(m_rows, std::move(order));
    const auto sorted = std::ranges::find(m_rows.headings, m_order.sortedBy);
    {
        const QSignalBlocker quiet(horizontalHeader());
        horizontalHeader()->setSortIndicator(
            sorted == m_rows.headings.end() ? -1 : static_cast<int>(sorted - m_rows.headings.begin()),
            m_order.isDescending ? Qt::DescendingOrder : Qt::AscendingOrder);
    }
    layOutColumns();
    showChosen();
    verticalScrollBar()->setValue(scrolled);
}

QString TableView::extent() const
{
    std::vector<std::string> parts;
    if (m_model->order().size() < m_rows.count) {
        parts.push_back(fmt::format("{} of {}", readable(m_model->rowCount()), counted(m_rows.count, "row")));
    }
    if (const int hidden = horizontalHeader()->hiddenSectionCount(); hidden > 0) {
        parts.push_back(counted(static_cast<std::size_t>(hidden), "more column"));
    }
    return plain(join(parts, " · "));
}

void TableView::chooseRows(std::vector<std::size_t> rows)
{
    if (std::ranges::is_permutation(rows, m_chosen)) {
        return;
    }
    m_chosen = std::move(rows);
    showChosen();
    scrollTo(currentIndex());
}

void TableView::showChosen()
{
    const QScopedValueRollback showing(m_isShowingChosen, true);
    std::vector<bool> isChosen(m_rows.count);
    for (const std::size_t row : std::exchange(m_chosen, {})) {
        isChosen.at(row) = true;
    }
    QItemSelection selection;
    for (int row = 0, first = 0; row < m_model->rowCount(); ++row) {
        if (!isChosen[sourceRow(row)]) {
            first = row + 1;
            continue;
        }
        m_chosen.push_back(sourceRow(row));
        if (row + 1 == m_model->rowCount() || !isChosen[sourceRow(row + 1)]) {
            selection.select(m_model->index(first, 0), m_model->index(row, m_model->columnCount() - 1));
        }
    }
    selectionModel()->select(selection, QItemSelectionModel::ClearAndSelect);
    if (!selection.empty()) {
        selectionModel()->setCurrentIndex(selection.back().topLeft(), QItemSelectionModel::NoUpdate);
    }
}

void TableView::takeSelection()
{
    if (m_isShowingChosen) {
        return;
    }
    std::vector<bool> isSelected(m_model->order().size());
    for (const QItemSelectionRange& range : selectionModel()->selection()) {
        std::fill(isSelected.begin() + range.top(), isSelected.begin() + range.bottom() + 1, true);
    }
    m_chosen.clear();
    for (std::size_t row = 0; row < isSelected.size(); ++row) {
        if (isSelected[row]) {
            m_chosen.push_back(m_model->order()[row]);
        }
    }
    if (m_chosen.size() == 1) {
        Q_EMIT rowSelected(m_chosen.front());
    }
    Q_EMIT selectionEdited();
}

void TableView::measureColumns()
{
    constexpr std::size_t mostMeasured = 60;
    constexpr int padding = 16;

    const QFontMetrics small = horizontalHeader()->fontMetrics();
    bool hasTwoLines = false;
    for (std::size_t column = 0; column < m_rows.headings.size(); ++column) {
        int widest = 0;
        for (std::size_t row = 0; row < m_rows.count; row += 1 + m_rows.count / mostMeasured) {
            widest = std::max(widest,
                              fontMetrics().horizontalAdvance(plain(shortened(m_rows.cell(row, column).shown(), 240))));
        }
        // The rows that were not measured may have a digit more.
        widest += m_rows.count > mostMeasured ? fontMetrics().averageCharWidth() * 2 : 0;
        // The first columns name the row.
        const int lettersKept = column < 2 ? 28 : 14;
        const int narrowestText = fontMetrics().averageCharWidth() * (wordWrap() ? 10 : lettersKept);
        const QString heading = plain(m_rows.headings[column]);
        const int ofHeading = headingWidth(heading, small) + 4;
        const int least = std::max(m_model->isNumeric(column) ? widest : std::min(widest, narrowestText), ofHeading);
        hasTwoLines = hasTwoLines || small.horizontalAdvance(heading) + 4 > least;
        m_needs.push_back({std::max(widest, ofHeading) + padding, least + padding});
    }
    horizontalHeader()->setFixedHeight(small.height() * (hasTwoLines ? 2 : 1) + 10);
}

void TableView::layOutColumns()
{
    // A page has many tables, of which one shows.
    if (m_needs.empty() && isVisible()) {
        measureColumns();
    }

    for (std::size_t column = 0; column < m_needs.size(); ++column) {
        const auto wanted = m_wantedColumns.find(m_rows.headings[column]);
        m_needs[column].isWanted = wanted == m_wantedColumns.end() ? std::nullopt : std::optional(wanted->second);
    }
    // Not the viewport's width: that depends on the scroll bar, which depends on the rows' heights.
    int column = 0;
    for (const int own : fitColumns(m_needs, width() - verticalScrollBar()->sizeHint().width())) {
        setColumnHidden(column, own == 0);
        setColumnWidth(column++, own);
    }
    if (wordWrap() && m_model->rowCount() <= mostWrapped) {
        resizeRowsToContents();
    }
    Q_EMIT extentChanged();
}

void TableView::showEvent(QShowEvent* event)
{
    QTableView::showEvent(event);
    layOutColumns();
}

void TableView::resizeEvent(QResizeEvent* event)
{
    QTableView::resizeEvent(event);
    if (event->size().width() != event->oldSize().width()) {
        layOutColumns();
    }
}

std::function<Table()> TableView::excerpt(std::size_t mostRows) const
{
    std::vector<std::size_t> rows = m_chosen.empty() ? m_model->order() : m_chosen;
    rows.resize(std::min(rows.size(), mostRows));
    std::vector<std::size_t> columns;
    for (int column = 0; column < m_model->columnCount(); ++column) {
        if (!isColumnHidden(column)) {
            columns.push_back(static_cast<std::size_t>(column));
        }
    }
    return [all = m_rows, rows = std::move(rows), columns = std::move(columns)] { return all.tableOf(rows, columns); };
}

void TableView::copy(std::string (*spell)(const Table&))
{
    m_copying.start([table = excerpt(), spell] { return QString::fromStdString(spell(table())); },
                    [](const QString& text) { QGuiApplication::clipboard()->setText(text); });
}

void TableView::fillCopyMenu(QMenu& menu)
{
    menu.addSection(plain(counted(excerptSize(), m_chosen.empty() ? "row" : "selected row")));
    menu.addAction("Copy Rows as &Text\tCtrl+C", this, [this] { copy(asText); });
    menu.addAction("Copy Rows as &CSV", this, [this] { copy(asCsv); });
    menu.addAction("Copy Rows as &Markdown", this, [this] { copy(asMarkdown); });
}

void TableView::fillColumnMenu(QMenu& menu)
{
    for (int column = 0; column < m_model->columnCount(); ++column) {
        const std::string heading = m_rows.headings[static_cast<std::size_t>(column)];
        QAction* action = menu.addAction(buttonText(heading), this, [this, heading](bool isWanted) {
            m_wantedColumns[heading] = isWanted;
            layOutColumns();
        });
        action->setCheckable(true);
        action->setChecked(!isColumnHidden(column));
    }
    menu.addSeparator();
    menu.addAction("&All Columns", this, [this] {
        for (const std::string& heading : m_rows.headings) {
            m_wantedColumns[heading] = true;
        }
        layOutColumns();
    });
    menu.addAction("Those That &Fit", this, [this] {
        m_wantedColumns.clear();
        layOutColumns();
    });
}

void TableView::contextMenuEvent(QContextMenuEvent* event)
{
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    fillCopyMenu(*menu);
    menu->addSeparator();
    fillColumnMenu(*menu->addMenu("C&olumns"));
    QMenu* sort = menu->addMenu("&Sort By");
    for (int column = 0; column < m_model->columnCount(); ++column) {
        const std::string& heading = m_rows.headings[static_cast<std::size_t>(column)];
        const auto order =
            heading == m_order.sortedBy && !m_order.isDescending ? Qt::DescendingOrder : Qt::AscendingOrder;
        sort->addAction(buttonText(heading), this, [this, column, order] { sortByColumn(column, order); });
    }
    menu->popup(event->globalPos());
}

void TableView::keyPressEvent(QKeyEvent* event)
{
    if (event->matches(QKeySequence::Copy)) {
        copy(asText);
        return;
    }
    const bool picks = (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) && currentIndex().isValid();
    if (picks) {
        Q_EMIT rowPicked(sourceRow(currentIndex().row()));
    }
    QTableView::keyPressEvent(event);
}

} // namespace sweepscope
