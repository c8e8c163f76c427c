#include "ui/chart/report_export.h"

#include "core/publish/report_folder.h"
#include "ui/chart/image_export.h"

#include <fmt/format.h>

namespace sweepscope {

Figure figureOf(const PrReport::Section& section, const Annotations& annotations, const Theme& theme,
                std::optional<int> width)
{
    // About as wide as GitHub shows a comment, so that the text keeps its size.
    return {section.chart, {annotations, {}, {}}, theme, width.value_or(section.chart.panels.size() > 1 ? 980 : 820)};
}

Result<void> saveReport(const PrReport& report, const std::string& folder, const ReportLinks& links,
                        const Annotations& annotations, std::optional<int> width,
                        const std::function<bool(int)>& proceeds)
{
    std::map<std::string, std::string> files = report.files(links);
    int done = 0;
    for (const PrReport::Section& section : report.sections()) {
        if (proceeds && !proceeds(done++)) {
            return failure(Problem{folder, {}, "the export was cancelled"});
        }
        if (section.chart.panels.empty()) {
            continue;
        }
        for (const auto& [theme, colours] : {std::pair("light", &Theme::light()), std::pair("dark", &Theme::dark())}) {
            const std::string name = fmt::format("{}-{}.{}", section.stem, theme, links.imageExtension);
            auto bytes = bytesOf(figureOf(section, annotations, *colours, width), name);
            if (!bytes) {
                return failure(bytes.error());
            }
            files[name] = std::move(*bytes);
        }
    }
    return saveReportFiles(folder, files, report.sourceFiles());
}

} // namespace sweepscope
