#include "ui/tables/table_model.h"

#include "ui/qt_text.h"
#include "ui/theme/theme.h"

#include <QGuiApplication>
#include <QModelIndex>

namespace sweepscope {

void TableModel::reset(Rows rows, std::vector<std::size_t> order)
{
    constexpr std::size_t mostLookedAt = 200;
    beginResetModel();
    m_rows = std::move(rows);
    m_order = std::move(order);
    m_isNumeric.assign(m_rows.headings.size(), false);
    for (std::size_t column = 0; column < m_isNumeric.size(); ++column) {
        for (std::size_t row = 0; row < m_rows.count && !m_isNumeric[column]; row += 1 + m_rows.count / mostLookedAt) {
            m_isNumeric[column] = m_rows.cell(row, column).number.has_value();
        }
    }
    endResetModel();
}

int TableModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_order.size());
}

int TableModel::columnCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_rows.headings.size());
}

QVariant TableModel::data(const QModelIndex& index, int role) const
{
    if (!index.isValid()) {
        return {};
    }
    const std::size_t row = m_order.at(static_cast<std::size_t>(index.row()));
    const auto column = static_cast<std::size_t>(index.column());
    const Theme& theme = Theme::of(QGuiApplication::palette());
    switch (role) {
    case Qt::DisplayRole: {
        const Cell cell = m_rows.cell(row, column);
        return cell.empty() && isNumeric(column) ? "–" : plain(cell.shown());
    }
    case Qt::TextAlignmentRole:
        return (Qt::AlignVCenter | (isNumeric(column) ? Qt::AlignRight : Qt::AlignLeft)).toInt();
    case Qt::ForegroundRole:
        return theme.colourOf(m_rows.cell(row, column).tone);
    case Qt::BackgroundRole: {
        const Tone tone = m_rows.cell(row, column).tone;
        return tone == Tone::Plain ? QVariant() : blended(theme.colourOf(tone), theme.surface, 0.1F);
    }
    case Qt::ToolTipRole: {
        const std::string remark = m_rows.remark ? m_rows.remark(row, column) : "";
        const std::string text = m_rows.cell(row, column).text;
        return (text.size() > 16 ? tooltip(text) : "") + (remark.empty() ? "" : tooltip(remark));
    }
    default:
        return {};
    }
}

QVariant TableModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation != Qt::Horizontal || section < 0 || section >= columnCount()) {
        return {};
    }
    const auto column = static_cast<std::size_t>(section);
    if (role == Qt::TextAlignmentRole) {
        return (Qt::AlignVCenter | (isNumeric(column) ? Qt::AlignRight : Qt::AlignLeft)).toInt() | Qt::TextWordWrap;
    }
    if (role == Qt::ForegroundRole) {
        return Theme::of(QGuiApplication::palette()).mutedText;
    }
    return role == Qt::DisplayRole ? plain(m_rows.headings[column]) : QVariant();
}

} // namespace sweepscope
