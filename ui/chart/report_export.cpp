#include "ui/chart/report_export.h"

#include "core/sources/saving.h"
#include "ui/chart/image_export.h"

#include <QDir>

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
    if (!QDir().mkpath(QString::fromStdString(folder))) {
        return failure(Problem{folder, {}, "this folder cannot be made"});
    }
    int done = 0;
    for (const PrReport::Section& section : report.sections()) {
        if (proceeds && !proceeds(done++)) {
            return failure(Problem{folder, {}, "the export was cancelled"});
        }
        for (const auto& [name, theme] : {std::pair("light", &Theme::light()), std::pair("dark", &Theme::dark())}) {
            const std::string path = fmt::format("{}/{}-{}.{}", folder, section.stem, name, links.imageExtension);
            if (auto saved = section.chart.panels.empty()
                                 ? Result<void>()
                                 : saveFigure(figureOf(section, annotations, *theme, width), path);
                !saved) {
                return saved;
            }
        }
    }
    // The text comes last, so that it never links to a chart that is not there.
    const auto files = report.files(links);
    for (const auto& [name, bytes] : files) {
        if (auto saved = saveFile(fmt::format("{}/{}", folder, name), bytes); !saved) {
            return saved;
        }
    }
    return {};
}

} // namespace sweepscope
