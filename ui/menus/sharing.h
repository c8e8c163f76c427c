#pragma once

#include "core/publish/view_command.h"
#include "core/render/text/table.h"
#include "core/sources/privacy/redactor.h"
#include "ui/workspace/page.h"

namespace sweepscope {

/// Makes the chart fit to leave the machine, and teaches the redactor its private names.
void redact(ShownChart& shown, Redactor& redactor);

/// Keeps to as many panels as a comment has room for, from the first in sight, and says so.
void keepPanelsInSight(ShownChart& shown);

/// Markdown for under a chart in a comment: its verdict, its caveats and these rows, which are of `allRows`.
std::string commentOn(const ShownChart& shown, Table rows, std::size_t allRows, Redactor& redactor);

/// A line for a shell, with whole paths. Each paste that it needs is saved in `pasteFolder`.
Result<std::string> commandLineOf(const ViewCall& call, const QString& pasteFolder);

} // namespace sweepscope
