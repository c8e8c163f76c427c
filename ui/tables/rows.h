#pragma once

#include "core/render/text/table.h"

#include <QString>

#include <functional>
#include <memory>

namespace sweepscope {

/// A table whose cells are made when they are asked for, on any thread. Its functions keep alive what they read.
struct Rows {
    std::vector<std::string> headings = {};
    std::size_t count = 0;
    std::function<Cell(std::size_t row, std::size_t column)> cell = {};
    /// For a tooltip; may be null.
    std::function<std::string(std::size_t row, std::size_t column)> remark = {};

    static Rows of(const std::shared_ptr<const Table>& table);
    Table tableOf(const std::vector<std::size_t>& rows, const std::vector<std::size_t>& columns) const;
};

/// Which rows are listed, and how.
struct RowOrder {
    QString search = {};
    /// The heading of the column that sorts them; empty for their own order.
    std::string sortedBy = {};
    bool isDescending = false;

    /// Numbers sort by value, and empty cells are last in either direction.
    std::vector<std::size_t> applyTo(const Rows& rows) const;
};

} // namespace sweepscope
