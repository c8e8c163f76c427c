#pragma once

#include "core/lint/fix/text_edit.h"
#include "core/model/finding.h"
#include "core/model/label_pattern.h"
#include "core/support/problem.h"

namespace sweepscope {

/// `config`, a .sweepscope.yaml that may be empty, with a waiver of the finding added, and all else as it is.
Outcome<FileChange> withWaiver(const TextFilePtr& config, const Finding& finding, std::string_view reason);

/// The same, with a pattern added to `labels-from`.
Outcome<FileChange> withLabelPattern(const TextFilePtr& config, const LabelPattern& pattern);

} // namespace sweepscope
