#include "app/gui_application.h"
#include "app/invocation.h"
#include "core/privacy/chart_redaction.h"
#include "ui/chart/image_export.h"

namespace sweepscope {

ExitStatus runExport(const Invocation& invocation, Console console)
{
    const Arguments& arguments = invocation.arguments;
    if (!imageFormatOf(arguments.output)) {
        return refuse("-o " + arguments.output + ": the name must end in .png, .svg or .pdf", console);
    }
    const Dataset dataset = loadAndReport(invocation, Wanted::Both, console);
    Chart chart = buildChart(dataset, invocation.options);
    if (chart.panels.empty()) {
        return refuse(dataset.points.empty() ? "no points to draw" : "no point passes --where", console);
    }
    if (!arguments.title.empty()) {
        chart.title = arguments.title;
    }

    Presentation presentation = invocation.presentation;
    tellOfRedactions(redact(chart, presentation), console);

    const auto application = startGui(true);
    const Figure figure(chart, presentation, arguments.dark.value_or(false) ? Theme::dark() : Theme::light(),
                        arguments.width);
    const auto saved = saveFigure(figure, arguments.output);
    return saved ? statusOf(dataset) : refuse(describe(saved.error()), console);
}

} // namespace sweepscope
