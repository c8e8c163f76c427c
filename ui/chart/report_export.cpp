#include "ui/chart/report_export.h"

#include "core/publish/report_folder.h"
#include "ui/chart/image_export.h"

#include <QFuture>
#include <QThread>
#include <QtConcurrentRun>
#include <fmt/format.h>

#include <deque>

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
    std::map<std::string, std::string> files = report.markdownFiles(links);
    // Qt Charts paints only on the GUI thread. Compressing takes longer, and the other cores do that.
    std::deque<std::pair<std::string, QFuture<QByteArray>>> compressing;
    const auto collectAllBut = [&](std::size_t count) {
        for (; compressing.size() > count; compressing.pop_front()) {
            files[compressing.front().first] = compressing.front().second.result().toStdString();
        }
    };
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
            const Figure figure = figureOf(section, annotations, *colours, width);
            if (auto image = imageFormatOf(name) == ImageFormat::Png ? toImage(figure) : failure(std::string())) {
                compressing.emplace_back(name, QtConcurrent::run(pngOf, std::move(*image)));
                collectAllBut(static_cast<std::size_t>(QThread::idealThreadCount()) + 1);
            } else if (auto bytes = bytesOf(figure, name)) {
                files[name] = std::move(*bytes);
            } else {
                return failure(bytes.error());
            }
        }
    }
    collectAllBut(0);
    std::map<std::string, std::string_view> all(files.begin(), files.end());
    all.insert(report.csvFiles().begin(), report.csvFiles().end());
    return saveReportFiles(folder, all, report.sourceFiles());
}

} // namespace sweepscope
