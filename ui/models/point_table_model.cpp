#include "ui/models/point_table_model.h"

#include "ui/qt_text.h"
#include "ui/theme/theme.h"

#include <QGuiApplication>

#include <algorithm>

namespace sweepscope {
namespace {

template <class Key, class Less>
void sortByKey(PointList& rows, const std::function<std::optional<Key>(const Point&)>& keyOf, Less less,
               Qt::SortOrder order)
{
    std::vector<std::pair<Key, const Point*>> known;
    PointList missing;
    for (const Point* point : rows) {
        if (auto key = keyOf(*point)) {
            known.emplace_back(std::move(*key), point);
        } else {
            missing.push_back(point);
        }
    }
    std::ranges::stable_sort(known, [&](const auto& a, const auto& b) {
        return order == Qt::AscendingOrder ? less(a.first, b.first) : less(b.first, a.first);
    });
    const auto rest = std::ranges::transform(known, rows.begin(), [](const auto& entry) { return entry.second; }).out;
    std::ranges::copy(missing, rest);
}

} // namespace

void PointTableModel::setView(ExploreViewPtr view)
{
    beginResetModel();
    m_view = std::move(view);
    m_rows = m_view->chart.points;
    m_columns = m_view->listing.columns;
    sortRows();
    endResetModel();
}

std::string PointTableModel::textAt(const Point& point, Field field) const
{
    if (const auto* metric = std::get_if<Metric>(&field)) {
        const auto value = point.figures[*metric];
        return value ? readable(*value) : "";
    }
    if (field != Field(Attribute::Status) || !point.ok()) {
        return displayText(field, textOf(point, field));
    }
    using enum PointListing::Standing;
    const auto standing =
        m_view->listing.standings.at(static_cast<std::size_t>(&point - m_view->dataset->points.data()));
    if (standing == NotDrawn) {
        return point.bucket == Bucket::Correctness ? std::string(name(gateOutcome(point))) : "left out";
    }
    if (standing == Outside) {
        return "outside limits";
    }
    return standing == OnFront ? "on front" : "dominated";
}

QModelIndex PointTableModel::indexOf(const Point* point) const
{
    const auto found = std::ranges::find(m_rows, point);
    return found == m_rows.end() ? QModelIndex() : index(static_cast<int>(found - m_rows.begin()), 0);
}

int PointTableModel::sortColumn() const
{
    const auto found = std::ranges::find_if(m_columns, [this](Field field) { return field == m_sortField; });
    return found == m_columns.end() ? -1 : static_cast<int>(found - m_columns.begin());
}

int PointTableModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_rows.size());
}

int PointTableModel::columnCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_columns.size());
}

QVariant PointTableModel::data(const QModelIndex& index, int role) const
{
    if (!index.isValid()) {
        return {};
    }
    const Point& point = *pointAt(index.row());
    const Field field = m_columns.at(static_cast<std::size_t>(index.column()));
    switch (role) {
    case Qt::DisplayRole: {
        const std::string text = textAt(point, field);
        return text.empty() ? "–" : plain(text);
    }
    case Qt::TextAlignmentRole:
        return (Qt::AlignVCenter | (std::holds_alternative<Metric>(field) ? Qt::AlignRight : Qt::AlignLeft)).toInt();
    case Qt::ForegroundRole:
        return point.ok() ? QVariant() : Theme::of(QGuiApplication::palette()).error;
    case Qt::ToolTipRole:
        if (const Origin* origin = originOf(point, field)) {
            return tooltip(origin->detail.text());
        }
        return point.ok() ? QVariant() : tooltip(point.reason.text());
    default:
        return {};
    }
}

QVariant PointTableModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation != Qt::Horizontal || section < 0 || section >= columnCount()) {
        return {};
    }
    const Field field = m_columns.at(static_cast<std::size_t>(section));
    const auto* metric = std::get_if<Metric>(&field);
    if (role == Qt::DisplayRole) {
        return metric && isMeasurement(*metric) ? plain(labelWithUnit(*metric)) : plain(heading(field));
    }
    return role == Qt::ToolTipRole && metric ? tooltip(std::string(name(field)) + ": " + meaning(*metric)) : QVariant();
}

void PointTableModel::sortRows()
{
    if (!m_sortField) {
        return;
    }
    const Field field = *m_sortField;
    if (const auto* metric = std::get_if<Metric>(&field)) {
        sortByKey<double>(
            m_rows, [metric](const Point& point) { return point.figures[*metric]; }, std::less(), m_sortOrder);
        return;
    }
    const auto textKey = [&](const Point& point) {
        std::string text = textAt(point, field);
        return text.empty() ? std::nullopt : std::optional(std::move(text));
    };
    sortByKey<std::string>(m_rows, textKey, naturalLess, m_sortOrder);
}

void PointTableModel::sort(int column, Qt::SortOrder order)
{
    if (column < 0 || column >= columnCount()) {
        return;
    }
    Q_EMIT layoutAboutToBeChanged({}, VerticalSortHint);
    const PointList before = m_rows;
    m_sortField = m_columns.at(static_cast<std::size_t>(column));
    m_sortOrder = order;
    sortRows();
    const QModelIndexList held = persistentIndexList();
    QModelIndexList moved;
    for (const QModelIndex& old : held) {
        moved.push_back(indexOf(before.at(static_cast<std::size_t>(old.row()))).siblingAtColumn(old.column()));
    }
    changePersistentIndexList(held, moved);
    Q_EMIT layoutChanged({}, VerticalSortHint);
}

} // namespace sweepscope
