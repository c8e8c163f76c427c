#pragma once

#include "core/readers/formats/record_fields.h"

namespace sweepscope::inferencex {

// What InferenceX's rows say of the server. None of it can fail a row, and none has a part in its id.

/// From the object at `path`, or from the row itself if that is empty.
void readPower(RecordFields& fields, std::string_view path);
/// Cache hits, KV use, and the interactivities that the dashboard shows, in the nested or the flat spelling.
void readAgenticFigures(RecordFields& fields, std::string_view path);

} // namespace sweepscope::inferencex
