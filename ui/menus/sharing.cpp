#include "ui/menus/sharing.h"

#include "core/publish/local_paths.h"
#include "core/render/text/comparison_tables.h"
#include "core/sources/privacy/chart_redaction.h"
#include "core/sources/saving.h"
#include "core/support/digest.h"
#include "core/support/shell/text.h"
#include "ui/qt_text.h"
#include "ui/workspace/stored_workspace.h"

#include <QDir>
#include <fmt/format.h>

#include <algorithm>

namespace sweepscope {

void redact(ShownChart& shown, Redactor& redactor)
{
    redactor.addPrivateNamesOf(shown.chart.points);
    redact(shown.chart, shown.presentation, redactor);
}

void keepPanelsInSight(ShownChart& shown)
{
    std::vector<ChartPanel>& panels = shown.chart.panels;
    if (const std::size_t all = shown.presentation.panelsOf(shown.chart).size(); all > Chart::fewPanels) {
        panels.erase(panels.begin(), panels.begin() + static_cast<std::ptrdiff_t>(
                                                          std::min(shown.firstInSight, all - Chart::fewPanels)));
        panels.resize(Chart::fewPanels);
        shown.chart.caveats.push_back({false, fmt::format("{} of {} panels are shown.", panels.size(), all)});
    }
}

std::string commentOn(const ShownChart& shown, Table rows, std::size_t allRows, Redactor& redactor)
{
    const std::size_t leftOut = allRows - rows.rows.size();
    Prose prose;
    prose.add(shown.verdict.lead.empty() ? Prose::Paragraph{{}, shown.chart.title} : shown.verdict);
    prose.add(std::move(rows));
    prose.add(Prose::Paragraph{leftOut > 0 ? fmt::format("And {} more.", readable(static_cast<double>(leftOut))) : ""});
    prose.add(listOf(shown.chart.caveats));
    prose.rewrite([&redactor](const std::string& text) { return redactor.clean(withoutFolders(text), "the rows"); });
    return prose.markdown();
}

Result<std::string> commandLineOf(const ViewCall& call, const QString& pasteFolder)
{
    Result<void> saved;
    const std::vector<std::string> words = wordsOf(call, [&](const std::string& path) {
        const auto paste = call.request.pasted.find(path);
        if (paste == call.request.pasted.end()) {
            return absolutePathIn(call.request, path);
        }
        // A folder for each text, so that a later paste of the same name changes no earlier command.
        const QDir folder(pasteFolder + "/" + QString::fromStdString(Digest::of(*paste->second)));
        folder.mkpath(".");
        std::string file = folder.filePath(QString::fromStdString(sourceName(path))).toStdString();
        saved = saved.and_then([&] { return saveFile(file, *paste->second, Readers::Owner); });
        return file;
    });
    return saved.map([&words] { return shell::quotedLine(words); });
}

} // namespace sweepscope
