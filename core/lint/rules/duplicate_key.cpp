#include "core/lint/rule.h"
#include "core/support/text.h"

#include <fmt/format.h>

namespace sweepscope {
namespace {

void checkDuplicateKey(Inspection& inspection)
{
    for (const RepeatedKey& repeat : inspection.sweep().repeatedKeys) {
        const std::string_view file = fileNameOf(repeat.second.file->path());
        const std::string complaint = repeat.acrossFiles
                                          ? fmt::format("{} is defined in both {} and {}", repeat.second.setting,
                                                        fileNameOf(repeat.first.file->path()), file)
                                          : fmt::format("{} sets {} twice, to {}", file, repeat.second.setting,
                                                        repeat.sameValue ? "the same value" : "different values");
        inspection.report(repeat.sameValue ? Severity::Warning : Severity::Error, {}, complaint,
                          {repeat.second, repeat.first});
    }
}

} // namespace

extern const Rule duplicateKey{
    .id = "duplicate-key",
    .severity = "error; warning if the values are equal",
    .catches = "A key appears twice in one mapping of a master config or recipe",
    .why = "The last one wins, and the first is dropped without a word.",
    .fix = "Merge the two, or rename one.",
    .details = "A key that overrides one from a merge (`<<`) is not reported. A sweep that two master configs of one "
               "folder both define is reported. Of a recipe with variants, only `base` and the selected ones are read.",
    .scope = Rule::Scope::Sweep,
    .check = checkDuplicateKey,
};

} // namespace sweepscope
