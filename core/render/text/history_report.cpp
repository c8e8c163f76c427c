#include "core/render/text/history_report.h"

#include "core/render/text/document.h"
#include "core/render/text/fronts_report.h"
#include "core/render/text/prose.h"
#include "core/support/dates.h"
#include "core/support/text.h"

#include <fmt/format.h>

namespace sweepscope {
namespace {

void writeDay(const HistoryDay& day, json::Writer& writer)
{
    writer.beginObject();
    writer.text("date", dateOfDay(day.day));
    for (const auto& [key, value] :
         {std::pair("value", day.value), std::pair("change", day.change), std::pair("noise", day.noise)}) {
        if (value) {
            writer.number(key, *value);
        }
    }
    writer.literal("step", day.isStep ? "true" : "false");
    if (day.shift) {
        writer.number("shift", day.shift->change());
    }
    writer.literal("other_runs", day.hasOtherRuns ? "true" : "false");
    writer.literal("new_image", day.hasNewImage ? "true" : "false");
    writer.numbers("range", {day.reach.low, day.reach.high});
    writer.texts("images", day.images);
    writer.texts("topologies", day.topologies);
    writer.end();
}

std::string historyAsJson(const std::vector<History>& histories, const std::vector<Problem>& problems)
{
    json::Writer writer = beginDocument();
    writer.beginArray("shifts");
    for (const auto& [history, day, shift] : shiftsOf(histories)) {
        writer.beginObject();
        writePanelKey(history->panel, writer);
        writer.text("series", seriesName(history->key));
        writer.text("date", dateOfDay(day->day));
        writer.number("before", shift.before);
        writer.number("after", shift.after);
        writer.number("change", shift.change());
        writer.literal("worse", history->isWorse(shift.change()) ? "true" : "false");
        writer.end();
    }
    writer.end();
    writer.beginArray("histories");
    for (const History& history : histories) {
        writer.beginObject();
        writePanelKey(history.panel, writer);
        writer.text("series", seriesName(history.key));
        writer.text("x", info(history.axes.x).name);
        writer.text("y", info(history.axes.y).name);
        writer.number("at", history.at);
        writer.text("basis", name(history.noise.basis));
        writer.beginArray("days");
        for (const HistoryDay& day : history.days) {
            writeDay(day, writer);
        }
        writer.end();
        writer.end();
    }
    writer.end();
    return finishDocument(writer, problems);
}

Table historyCsvTable(const std::vector<History>& histories)
{
    Table table{{"model", "workload", "series", "x", "at", "y", "date", "value", "change", "remarks"}, {}};
    for (const History& history : histories) {
        for (const HistoryDay& day : history.days) {
            table.rows.push_back({Cell::of(history.panel.model.text()), Cell::of(shortName(history.panel.workload)),
                                  Cell::of(seriesName(history.key)), Cell::of(info(history.axes.x).name),
                                  Cell::of(history.at), Cell::of(info(history.axes.y).name),
                                  Cell::of(dateOfDay(day.day)), Cell::of(day.value), Cell::of(day.change),
                                  Cell::of(history.remarksOn(day))});
        }
    }
    return table;
}

} // namespace

Tone toneOf(const HistoryDay& day, const History& history)
{
    if (!day.isStep || day.hasOtherRuns) {
        return day.isStep ? Tone::Doubtful : Tone::Plain;
    }
    return history.isWorse(day.change.value_or(0)) ? Tone::Bad : Tone::Good;
}

Table historyTable(const History& history)
{
    Table table{{"Date", labelWithUnit(history.axes.y), "Change", "Noise", "Remarks"}, {}};
    for (const HistoryDay& day : history.days) {

        table.rows.push_back(
            {Cell::of(dateOfDay(day.day)), Cell::of(day.value),
             day.change ? Cell::figure(signedPercent(*day.change), *day.change, toneOf(day, history)) : Cell(),
             day.noise ? Cell::figure(percent(*day.noise), *day.noise) : Cell(), Cell::of(history.remarksOn(day))});
    }
    return table;
}

Table shiftsTable(const std::vector<SeriesShift>& shifts)
{
    Table table{{"Series", "From", "Lasting shift", "Before", "After", "Of", "Remarks"}, {}};
    for (const auto& [history, day, shift] : shifts) {
        const bool isWorse = history->isWorse(shift.change());
        std::vector<std::string> remarks(day->hasNewImage ? 1 : 0, "new image " + listed(day->images));
        if (day->hasOtherRuns) {
            remarks.emplace_back("read between other runs");
        }
        table.rows.push_back(
            {Cell::of(history->name), Cell::of(dateOfDay(day->day)),
             Cell::figure(signedPercent(shift.change()) + (isWorse ? " worse" : " better"), shift.change(),
                          isWorse ? Tone::Bad : Tone::Good),
             Cell::of(shift.before), Cell::of(shift.after),
             Cell::of(fmt::format("{} at {}", nounOf(history->axes.y), valueWithUnit(history->axes.x, history->at))),
             Cell::of(join(remarks, "; "))});
    }
    table.dropEmptyColumns();
    return table;
}

std::string historyMethod(const History& history)
{
    const std::string read =
        fmt::format("Each day's front is read off at {} {}.", info(history.axes.x).name, readable(history.at));
    if (history.noise.basis == Basis::Threshold) {
        return fmt::format("{} A step is a change of over {}.", read, percent(history.noise.limit));
    }
    return fmt::format("{} A step exceeds the noise of {} ({}), and more where the front is steep.", read,
                       history.noise.basis == Basis::History ? "this history" : "the default table",
                       percent(history.noise.limit));
}

std::string historyReport(const std::vector<History>& histories, const std::vector<Problem>& problems,
                          OutputFormat format)
{
    if (format == OutputFormat::Json) {
        return historyAsJson(histories, problems);
    }
    if (format == OutputFormat::Csv) {
        return asCsv(historyCsvTable(histories));
    }
    Prose prose;
    prose.addUnder(3, "Lasting shifts, the largest first", shiftsTable(shiftsOf(histories)));
    for (const History& history : histories) {
        prose.add(Prose::Heading{3, history.name});
        prose.add(historyTable(history));
        prose.add(Prose::Paragraph{historyMethod(history)});
    }
    if (histories.empty()) {
        prose.add(Prose::Paragraph{"No series has runs on two days."});
    }
    return format == OutputFormat::Markdown ? prose.markdown() : prose.text();
}

} // namespace sweepscope
