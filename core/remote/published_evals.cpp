#include "core/remote/published_evals.h"

#include "core/support/dates.h"
#include "core/support/json/parser.h"
#include "core/support/text.h"

#include <QUrlQuery>

#include <fmt/format.h>

namespace sweepscope::remote {
namespace {

void forEachRow(std::string_view rows, const std::function<void(const json::Value&, std::string_view text)>& visit)
{
    json::Parser parser;
    json::RecordSplitter records(rows);
    for (auto record = records.next(); record; record = records.next()) {
        if (const auto row = parser.parse(*record)) {
            visit(*row, record->text);
        }
    }
}

} // namespace

bool isOfRun(std::string_view rowUrl, std::string_view runUrl)
{
    return !runUrl.empty() && contains(fmt::format("{}/", rowUrl), fmt::format("/runs/{}/", fileNameOf(runUrl)));
}

std::string evalsBeside(std::string_view rows, const std::string& query, std::string_view evals,
                        std::string_view leftOutRun)
{
    std::set<std::string> models;
    std::string newest;
    forEachRow(rows, [&](const json::Value& row, std::string_view /*text*/) {
        models.emplace(row["model"].text);
        newest = std::max(newest, isoDate(row["date"].text));
    });
    const auto asked = [items = QUrlQuery(QString::fromStdString(query))](const char* key) {
        return items.queryItemValue(key).toStdString();
    };
    // The rows as of a run end on its day.
    const std::string last = asked("runId").empty() ? isoDate(asked("date")) : newest;
    const std::string first = asked("exact") == "true" ? last : "";
    const std::string onlyRun = asked("exactRun") == "true" ? asked("runId") : "";

    std::vector<std::string> kept;
    forEachRow(evals, [&](const json::Value& row, std::string_view text) {
        const std::string date = isoDate(row["date"].text);
        const std::string_view rowUrl = row["run_url"].text;
        const bool isInTime = last.empty() || (!date.empty() && date >= first && date <= last);
        if (row.has("task") && models.contains(std::string(row["model"].text)) && isInTime &&
            !isOfRun(rowUrl, leftOutRun) && (onlyRun.empty() || isOfRun(rowUrl, onlyRun))) {
            kept.emplace_back(text);
        }
    });
    return kept.empty() ? "" : fmt::format("[{}]\n", join(kept, ",\n"));
}

} // namespace sweepscope::remote
