#include "core/readers/formats/power_logs.h"

#include "core/readers/tables/cell.h"
#include "core/readers/tables/grid.h"
#include "core/support/dates.h"
#include "core/support/lists.h"
#include "core/support/text.h"

#include <fmt/format.h>

#include <cmath>

namespace sweepscope {
namespace {

/// "power.draw [W]" is "power.draw".
std::string bareHeading(std::string_view heading)
{
    return lowercase(trimmed(heading.substr(0, heading.find_first_of("[("))));
}

std::optional<std::size_t> firstColumnOf(const Grid& grid, std::span<const std::string_view> names)
{
    for (const std::string_view name : names) {
        if (const auto found = std::ranges::find(grid.header.cells, name, bareHeading);
            found != grid.header.cells.end()) {
            return static_cast<std::size_t>(found - grid.header.cells.begin());
        }
    }
    return std::nullopt;
}

constexpr auto powerHeadings = std::to_array<std::string_view>(
    {"power.draw", "power.draw.average", "power.draw.instant", "socket_power", "power_usage", "power_w"});
constexpr auto timeHeadings = std::to_array<std::string_view>({"timestamp", "timestamp_unix"});
constexpr auto uuidHeadings = std::to_array<std::string_view>({"uuid", "gpu_uuid"});
constexpr auto indexHeadings = std::to_array<std::string_view>({"index", "gpu", "gpu_index", "pci.bus_id"});
constexpr auto useHeadings = std::to_array<std::string_view>({"utilization.gpu", "gfx_activity", "gpu_util_pct"});

PowerLog& logOf(FileReading& reading)
{
    std::vector<PowerLog>& logs = reading.results().powerLogs;
    return logs.empty() ? logs.emplace_back(PowerLog{reading.sourceAt(noFormat, {}).file}) : logs.front();
}

class PowerTable {
public:
    explicit PowerTable(const Grid& grid)
        : m_grid(grid),
          m_watts(firstColumnOf(grid, powerHeadings)),
          m_time(firstColumnOf(grid, timeHeadings)),
          m_uuid(firstColumnOf(grid, uuidHeadings)),
          m_index(firstColumnOf(grid, indexHeadings)),
          m_use(firstColumnOf(grid, useHeadings)),
          m_mark(m_watts ? grid.decimalMark(m_watts).value_or(DecimalMark::Point) : DecimalMark::Point)
    {
    }

    /// A table of results may have a "power_w" too.
    bool isALog() const
    {
        return m_watts && (bareHeading(m_grid.header.cell(*m_watts)).starts_with("power.draw") ||
                           (m_time && (m_uuid || m_index) && !m_grid.column("concurrency")));
    }

    /// Returns its first fault. The gap that a bad row leaves is found when a run is measured.
    std::optional<Problem> addTo(FileReading& reading) const
    {
        PowerLog& log = logOf(reading);
        if (!m_time) {
            return Problem{reading.displayPath(), m_grid.header.place.line,
                           "this power log has no timestamp column, so it cannot be laid over a run"};
        }
        std::optional<Problem> first;
        for (const GridRow& row : m_grid.rows) {
            // The logger is killed in the middle of a line, and amd-smi prints its header again.
            if (row.isOpen || row.filledCells() < 2 || row.cells == m_grid.header.cells) {
                continue;
            }
            if (const auto added = add(row, log); !added && !first) {
                first = Problem{reading.displayPath(), row.place.line, added.error()};
            }
        }
        return first;
    }

private:
    static std::string_view cellOf(const GridRow& row, std::optional<std::size_t> column)
    {
        return row.cell(column.value_or(row.cells.size()));
    }

    std::optional<double> numberIn(std::string_view cell, std::string_view unit) const
    {
        const auto quantity = quantityIn(cell);
        return quantity && (quantity->unit.empty() || quantity->unit == unit) ? valueOf(quantity->digits, m_mark)
                                                                              : std::nullopt;
    }

    Outcome<void> add(const GridRow& row, PowerLog& log) const
    {
        if (const auto fault = m_grid.faultIn(row)) {
            return failure(*fault);
        }
        const std::string_view stamp = cellOf(row, m_time);
        const auto number = plainNumber(stamp, m_mark);
        const auto moment = momentOf(number ? exact(*number) : std::string(stamp));
        if (!moment) {
            return failure(fmt::format("the timestamp should be a date with a time in seconds, but is '{}'",
                                       shortened(stamp, 40)));
        }
        log.isLocal = !moment->isUtc;
        const std::string_view cell = cellOf(row, m_watts);
        const auto watts = numberIn(cell, "W");
        const std::string gpu =
            m_uuid ? std::string(cellOf(row, m_uuid))
                   : fmt::format("{} {} {}", log.file->displayPath, m_grid.cell(row, "hostname"), cellOf(row, m_index));
        log.gpus[gpu].push_back(
            {moment->seconds, watts > 0 ? watts.value_or(0) : NAN, numberIn(cellOf(row, m_use), "%")});
        log.namesGpus = m_uuid || m_index;
        return watts || isBlank(cell) || cell.starts_with('[') ? Outcome<void>()
                                                               : failure(notANumber("the power", cell));
    }

    const Grid& m_grid;
    std::optional<std::size_t> m_watts;
    std::optional<std::size_t> m_time;
    std::optional<std::size_t> m_uuid;
    std::optional<std::size_t> m_index;
    std::optional<std::size_t> m_use;
    DecimalMark m_mark;
};

const json::Value& firstMemberOf(const json::Value& object, std::initializer_list<std::string_view> names)
{
    const auto* found = std::ranges::find_if(names, [&object](std::string_view name) { return object.has(name); });
    return object[found == names.end() ? *names.begin() : *found];
}

} // namespace

bool namesPowerDraw(std::string_view heading)
{
    return heading.size() < 40 && isAmong(bareHeading(heading), powerHeadings);
}

void readPowerLogs(std::vector<Grid>& grids, FileReading& reading)
{
    bool hasTold = false;
    std::erase_if(grids, [&](const Grid& grid) {
        const PowerTable table(grid);
        if (!table.isALog()) {
            return false;
        }
        if (const auto fault = table.addTo(reading); fault && !std::exchange(hasTold, true)) {
            reading.results().notices.push_back(describe(*fault));
        }
        return true;
    });
}

const json::Value& telemetryPower(const json::Value& metrics)
{
    return firstMemberOf(metrics, {"gpu_power_usage", "nvidia_power_usage", "amd_power"});
}

const json::Value& telemetryUtilisation(const json::Value& metrics)
{
    return firstMemberOf(metrics, {"gpu_utilization", "nvidia_gpu_utilization", "amd_gfx_activity"});
}

bool isTelemetrySample(const json::Value& record)
{
    return record.has("timestamp_ns") && record.has("gpu_uuid") && record["telemetry_data"].isObject();
}

void addTelemetrySample(const json::Value& record, FileReading& reading)
{
    const json::Value& data = record["telemetry_data"];
    const double watts = telemetryPower(data).number().value_or(0);
    logOf(reading).gpus[std::string(record["gpu_uuid"].text)].push_back(
        {record["timestamp_ns"].number().value_or(0) / 1e9, watts > 0 ? watts : NAN,
         telemetryUtilisation(data).number()});
}

} // namespace sweepscope
