#include "ui/workspace/report_source.h"

#include "core/support/lists.h"

namespace sweepscope {

Result<PrReport> ReportSource::report(const ReportWishes& wishes) const
{
    ViewCall whole = call;
    whole.command = ViewCall::Command::Export;
    whole.add("--title", {wishes.title});
    whole.add("--link-base", {wishes.linkBase});
    whole.add(wishes.statements, wishes.disclosure.errorText);
    return PrReport::of({dataset.get(), call.view.options, comparison.get(), wishes.title, exportCommand(whole),
                         wishes.statements, wishes.disclosure});
}

} // namespace sweepscope
