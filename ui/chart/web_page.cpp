#include "ui/chart/web_page.h"

#include "core/sources/folder_tree.h"
#include "core/support/text.h"
#include "ui/chart/web_chart.h"
#include "ui/theme/theme.h"

#include <QCryptographicHash>
#include <fmt/format.h>

#include <algorithm>

namespace sweepscope {
namespace {

std::string tokensOf(const Theme& theme)
{
    std::string text;
    for (const auto& [name, colour] :
         {std::pair("window", theme.window), std::pair("surface", theme.surface), std::pair("text", theme.text),
          std::pair("muted", theme.mutedText), std::pair("grid", theme.grid), std::pair("border", theme.border),
          std::pair("accent", theme.accent), std::pair("doubtful", theme.warning), std::pair("bad", theme.error),
          std::pair("good", theme.success)}) {
        text += fmt::format("--{}:{};", name, colour.name().toStdString());
    }
    return fmt::format(":root{{{}}}", text);
}

} // namespace

bool namesAWebPage(std::string_view path)
{
    return lowercase(path).ends_with(".html") || lowercase(path).ends_with(".htm");
}

std::string webPageOf(const PrReport& report, const Annotations& annotations)
{
    const std::string body = report.prose().html([&](const Prose::Picture& picture) {
        const PrReport::Section& section =
            *std::ranges::find(report.sections(), picture.light, &PrReport::Section::stem);
        return webChartOf(section.chart, annotations,
                          [&report](const std::string& text) { return report.clean(text); });
    });
    const std::string script = readTextFile(":/web/report.js", {}).value_or("");
    const QByteArray hash =
        QCryptographicHash::hash(QByteArray::fromStdString(script), QCryptographicHash::Sha256).toBase64();
    // Whatever a label holds, the browser then runs our script alone, and fetches nothing.
    return fmt::format(R"(<!doctype html>
<html lang="en"><head><meta charset="utf-8">{}
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-{}'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{}</title>
<style>{}@media (prefers-color-scheme: dark){{{}}}
{}</style></head>
<body><main>
{}</main><div id="tip" role="tooltip" hidden></div>
<script>{}</script></body></html>
)",
                       webPageMark, hash.toStdString(), htmlText(report.title()), tokensOf(Theme::light()),
                       tokensOf(Theme::dark()), readTextFile(":/web/report.css", {}).value_or(""), body, script);
}

} // namespace sweepscope
