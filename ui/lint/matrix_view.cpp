#include "ui/lint/matrix_view.h"

#include "core/render/text/matrix_report.h"
#include "ui/qt_text.h"
#include "ui/tables/column_fit.h"
#include "ui/theme/severity_look.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/plain_tree.h"

#include <QAbstractItemView>
#include <QClipboard>
#include <QFrame>
#include <QGridLayout>
#include <QGuiApplication>
#include <QHeaderView>
#include <QItemSelectionModel>
#include <QLabel>
#include <QPushButton>
#include <QResizeEvent>
#include <QTreeWidget>
#include <QTreeWidgetItem>

#include <QMenu>
#include <algorithm>

namespace sweepscope {
namespace {

constexpr int narrowestColumn = 52;
constexpr int widestColumn = 230;
constexpr int widestLabel = 260;

/// Recipes are named alike, so a heading keeps only the words that tell them apart.
QStringList distinctParts(const std::vector<Matrix::Column>& columns)
{
    QStringList names;
    for (const Matrix::Column& column : columns) {
        names << plain(replaced(replaced(column.name, ".yaml", ""), ".yml", ""));
    }
    if (names.size() < 2) {
        return names;
    }
    qsizetype shared = 0;
    for (qsizetype i = 0; i + 1 < names.front().size(); ++i) {
        const QString head = names.front().left(i + 1);
        if (!std::ranges::all_of(names,
                                 [&head](const QString& name) { return name.startsWith(head) && name != head; })) {
            break;
        }
        shared = QString("-_: ").contains(head.back()) ? i + 1 : shared;
    }
    for (QString& name : names) {
        name = shared > 0 ? "…" + name.mid(shared) : name;
    }
    return names;
}

} // namespace

MatrixView::MatrixView()
    : Card({}, gridUnit), m_heading(new QLabel), m_copy(makeButton("Copy as Markdown")), m_table(new QTreeWidget)
{
    m_heading->setTextFormat(Qt::PlainText);
    m_heading->setForegroundRole(QPalette::PlaceholderText);
    m_heading->setMinimumWidth(100);
    m_table->setAccessibleName("Consistency matrix");
    m_table->setSelectionBehavior(QAbstractItemView::SelectItems);
    m_table->setUniformRowHeights(true);
    m_table->setIndentation(12);
    m_table->header()->setStretchLastSection(false);
    m_table->header()->setTextElideMode(Qt::ElideRight);
    m_table->header()->setSectionsMovable(false);

    m_table->setFrameShape(QFrame::NoFrame);
    auto* layout = new QGridLayout;
    column().addLayout(layout);
    layout->setSpacing(4);
    layout->addWidget(m_heading, 0, 0);
    QPushButton* run = makeButton("Run a Recipe");
    layout->addWidget(run, 0, 1);
    layout->addWidget(m_copy, 0, 2);
    layout->addWidget(m_table, 1, 0, 1, 3);
    layout->setColumnStretch(0, 1);

    run->setToolTip("Fill in a plan with its flags, lengths and loads. Nothing starts yet.");
    attachMenu(*run, [this](QMenu& menu) {
        for (const Matrix::Column& each : m_matrix.columns) {
            menu.addAction(plain(each.name + (each.concurrencies.empty() ? "" : ", concurrency " + each.concurrencies))
                               .replace('&', "&&"),
                           this, [this, recipes = each.recipes] {
                               // The recipes may have been read again while the menu was open.
                               if (std::ranges::count(m_matrix.columns, recipes, &Matrix::Column::recipes) > 0) {
                                   Q_EMIT runRequested(recipes);
                               }
                           });
        }
    });
    connect(m_copy, &QPushButton::clicked, this, [this] {
        QGuiApplication::clipboard()->setText(QString::fromStdString(matrixMarkdown(m_matrix, m_title)));
    });
    connect(m_table->selectionModel(), &QItemSelectionModel::currentChanged, this, &MatrixView::followCurrentCell);
    connect(m_table, &QTreeWidget::itemExpanded, this, &MatrixView::layOutColumns);
}

void MatrixView::resizeEvent(QResizeEvent* /*event*/)
{
    layOutColumns();
}

void MatrixView::layOutColumns()
{
    std::vector<ColumnNeeds> needs;
    for (int column = 0; column < m_table->columnCount(); ++column) {
        m_table->resizeColumnToContents(column);
        const int natural = std::min(m_table->columnWidth(column) + gridUnit, column == 0 ? widestLabel : widestColumn);
        needs.push_back({natural, column == 0 ? std::min(natural, 3 * narrowestColumn) : narrowestColumn, true});
    }
    int column = 0;
    for (const int own : fitColumns(needs, width() - 4 * gridUnit)) {
        m_table->setColumnWidth(column++, own);
    }
}

void MatrixView::setMatrix(Matrix matrix, std::string title)
{
    const bool showedTuning = m_tuning != nullptr && m_tuning->isExpanded();
    m_rows.clear();
    m_table->clear();
    m_matrix = std::move(matrix);
    m_title = std::move(title);

    std::string heading = "Recipes by concurrency. ▲ marks what a finding singles out.";
    if (m_matrix.absentArms > 0) {
        heading += " " + counted(m_matrix.absentArms, "recipe") + " not shown: missing or not checked.";
    }
    m_heading->setText(plain(heading));
    showHeader();
    for (const Matrix::Row& row : m_matrix.measured) {
        addRow(m_table->invisibleRootItem(), row);
    }
    m_tuning = addGroup(*m_table, QString("Tuning: %1 settings, of which %2 differ")
                                      .arg(m_matrix.tuning.size())
                                      .arg(std::ranges::count_if(m_matrix.tuning, &Matrix::Row::differs)));
    m_tuning->setExpanded(false);
    for (const Matrix::Row& row : m_matrix.tuning) {
        addRow(m_tuning, row);
    }
    layOutColumns();
    m_tuning->setExpanded(showedTuning);
}

void MatrixView::showHeader()
{
    const QStringList names = distinctParts(m_matrix.columns);
    auto* header = new QTreeWidgetItem({"Concurrency\nRecipe"});
    int index = 0;
    for (const Matrix::Column& column : m_matrix.columns) {
        header->setText(index + 1, plain(column.concurrencies) + "\n" + names.at(index));
        header->setToolTip(++index, tooltip(column.name));
    }
    m_table->setColumnCount(index + 1);
    m_table->setHeaderItem(header);
}

void MatrixView::addRow(QTreeWidgetItem* parent, const Matrix::Row& row)
{
    const Theme& theme = Theme::of(palette());
    auto* item = new QTreeWidgetItem(parent, {plain(row.label)});
    item->setToolTip(0, tooltip(row.label));
    m_rows[item] = &row;
    int column = 0;
    for (const Matrix::Cell& cell : row.cells) {
        const bool isWritten = cell.state == Matrix::Cell::State::Written;
        QFont font = m_table->font();
        font.setItalic(!isWritten);
        font.setWeight(cell.odd ? QFont::DemiBold : QFont::Normal);
        item->setText(++column, (cell.odd ? "▲ " : "") + plain(trimmed(shortened(cell.text(), 200))));
        item->setFont(column, font);
        item->setToolTip(column, tooltip(shortened(cell.text(), 600)) + (cell.at ? tooltip(placeOf(*cell.at)) : ""));
        if (cell.odd) {
            item->setForeground(column, colourOf(*cell.odd, theme));
            item->setBackground(column, blended(colourOf(*cell.odd, theme), theme.surface, 0.13F));
        } else if (!isWritten) {
            item->setForeground(column, theme.mutedText);
        }
    }
}

void MatrixView::followCurrentCell()
{
    const auto row = m_rows.find(m_table->currentItem());
    if (row == m_rows.end() || m_table->currentColumn() < 1) {
        return;
    }
    if (const auto& at = row->second->cells.at(static_cast<std::size_t>(m_table->currentColumn() - 1)).at) {
        Q_EMIT locationChosen(*at);
    }
}

} // namespace sweepscope
