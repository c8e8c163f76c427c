#include "core/lint/matrix.h"

#include "core/lint/agreement.h"
#include "core/support/lists.h"
#include "core/support/text.h"

#include <functional>

namespace sweepscope {
namespace {

using State = Matrix::Cell::State;

bool measuresAlike(const Recipe& left, const Recipe& right)
{
    return left.file == right.file &&
           std::ranges::equal(left.settings, right.settings, [](const auto& a, const auto& b) {
               return a.first == b.first && a.second.value == b.second.value;
           });
}

std::vector<Matrix::Column> columnsOf(const Block& block)
{
    std::vector<Matrix::Column> columns;
    for (const Arm& arm : block.arms) {
        for (const Recipe& recipe : arm.recipes) {
            const bool continues = &recipe != arm.recipes.data() && recipe.kind == Recipe::Kind::Script &&
                                   measuresAlike(recipe, *columns.back().recipes.back());
            (continues ? columns.back() : columns.emplace_back()).recipes.push_back(&recipe);
        }
    }
    for (Matrix::Column& column : columns) {
        std::set<int> concurrencies;
        for (const Recipe* recipe : column.recipes) {
            concurrencies.insert(recipe->concurrencies.begin(), recipe->concurrencies.end());
        }
        column.concurrencies = describeConcurrencies(concurrencies);
        column.name = column.recipes.front()->name();
    }
    std::ranges::stable_sort(columns, naturalLess, &Matrix::Column::concurrencies);
    return columns;
}

Matrix::Cell cellOf(const Effective& effective)
{
    const bool isUnresolved = effective.at.basis == Location::Basis::Unresolved;
    const State state = effective.at.isDefault() ? State::Default : State::Written;
    return {isUnresolved ? State::Unresolved : state, isUnresolved ? "" : effective.value, {}, effective.at};
}

/// A script's tuning may follow the concurrency, so one column may hold several values.
Matrix::Cell tuningCell(const Matrix::Column& column, const std::string& key)
{
    Matrix::Cell cell{State::Default, {}, {}, {}};
    std::vector<std::string> values;
    for (const Recipe* recipe : column.recipes) {
        const auto at = recipe->written.find(key);
        addOnce(values, at ? at->value : "unset");
        cell = at && !cell.at ? cellOf({{}, *at}) : cell;
    }
    cell.value = cell.at ? join(values, " / ") : "unset";
    return cell;
}

/// At the cell itself, or at an entry of the JSON that it shows.
bool pointsAt(const Finding& finding, const Recipe& recipe, const Matrix::Cell& cell, std::optional<Measured> setting)
{
    return (cell.at && isAmong(*cell.at, finding.locations)) ||
           (setting && std::ranges::any_of(recipe.written.values, [&](const auto& entry) {
                return bearsOn(*setting, entry.first) && isAmong(entry.second, finding.locations);
            }));
}

class MatrixBuilder {
public:
    MatrixBuilder(const Block& block, const LintReport& report)
    {
        m_matrix.columns = columnsOf(block);
        m_matrix.absentArms = static_cast<std::size_t>(
            std::ranges::count_if(block.arms, [](const Arm& arm) { return arm.recipes.empty(); }));
        for (const Finding& finding : report.findings) {
            if (finding.curve == &block) {
                m_findings.push_back(&finding);
            }
        }
    }

    void addMeasured(const MeasuredInfo& row)
    {
        add(m_matrix.measured, std::string(row.label), row.setting, {}, [&row](const Matrix::Column& column) {
            const auto& settings = column.recipes.front()->settings;
            return settings.contains(row.setting) ? cellOf(settings.at(row.setting)) : Matrix::Cell();
        });
    }

    void addRequired(const std::string& key)
    {
        add(m_matrix.measured, key, std::nullopt, key, [&key](const Matrix::Column& column) {
            const auto value = valueOf(*column.recipes.front(), {key, std::nullopt, key, {}, {}});
            return value ? cellOf(*value) : Matrix::Cell();
        });
    }

    void addTuning()
    {
        std::set<std::string> keys;
        for (const Matrix::Column& column : m_matrix.columns) {
            for (const Recipe* recipe : column.recipes) {
                for (const auto& [key, at] : recipe->written.values) {
                    // JSON is shown by its entries.
                    if (!isMeasuredKey(key) && !mayShapeRequests(key) && !recipe->written.sections.contains(key)) {
                        keys.insert(key);
                    }
                }
            }
        }
        for (const std::string& key : keys) {
            add(m_matrix.tuning, key, std::nullopt, {},
                [&key](const Matrix::Column& column) { return tuningCell(column, key); });
        }
        std::ranges::stable_partition(m_matrix.tuning, &Matrix::Row::differs);
    }

    Matrix finish()
    {
        std::ranges::stable_sort(m_matrix.measured, {}, [](const Matrix::Row& row) {
            int gravest = std::ssize(allSeverities);
            for (const Matrix::Cell& cell : row.cells) {
                gravest = cell.odd ? std::min(gravest, static_cast<int>(*cell.odd)) : gravest;
            }
            return gravest;
        });
        return std::move(m_matrix);
    }

private:
    void add(std::vector<Matrix::Row>& rows, std::string label, std::optional<Measured> setting, const std::string& key,
             const std::function<Matrix::Cell(const Matrix::Column&)>& read)
    {
        Matrix::Row row{std::move(label), {}, false};
        std::set<std::string> values;
        for (const Matrix::Column& column : m_matrix.columns) {
            Matrix::Cell& cell = row.cells.emplace_back(read(column));
            cell.odd = oddness(column, cell, setting, key);
            if (cell.state != State::NotRecorded) {
                values.insert(cell.value);
            }
        }
        row.differs = values.size() > 1;
        if (!values.empty()) {
            rows.push_back(std::move(row));
        }
    }

    std::optional<Severity> oddness(const Matrix::Column& column, const Matrix::Cell& cell,
                                    std::optional<Measured> setting, const std::string& key) const
    {
        std::optional<Severity> gravest;
        const auto mark = [&gravest](Severity severity) { gravest = std::min(gravest.value_or(severity), severity); };
        const Recipe* recipe = column.recipes.front();
        for (const Finding* finding : m_findings) {
            for (const Difference& difference : finding->differences) {
                if (difference.setting == setting && difference.key == key && isOdd(recipe, difference)) {
                    mark(difference.severity);
                }
            }
            if (finding->differences.empty() && isAmong(recipe, finding->recipes) &&
                pointsAt(*finding, *recipe, cell, setting)) {
                mark(finding->severity);
            }
        }
        return gravest;
    }

    Matrix m_matrix;
    std::vector<const Finding*> m_findings;
};

} // namespace

std::string Matrix::Cell::text() const
{
    switch (state) {
    case State::Default:
        return value == "unset" ? value : value + " (default)";
    case State::NotRecorded:
        return "not recorded";
    case State::Unresolved:
        return "not resolved";
    default:
        return value;
    }
}

Matrix matrixOf(const Block& block, const LintedTree& tree, const LintReport& report)
{
    MatrixBuilder builder(block, report);
    for (const MeasuredInfo& row : allMeasured()) {
        builder.addMeasured(row);
    }
    for (const std::string& key : tree.config.mustAgree) {
        builder.addRequired(key);
    }
    for (const std::string& key : otherClientKeysOf(block)) {
        if (!isAmong(key, tree.config.mustAgree)) {
            builder.addRequired(key);
        }
    }
    builder.addTuning();
    return builder.finish();
}

} // namespace sweepscope
