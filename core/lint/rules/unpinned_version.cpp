#include "core/lint/rule.h"
#include "core/model/image_name.h"

#include <fmt/format.h>

namespace sweepscope {
namespace {

void checkImage(const Location& at, Inspection& inspection)
{
    const ImageName image = ImageName::parse(at.value);
    const ImageName::Pinning pinning = isImageFile(at.value) ? ImageName::Pinning::Pinned : image.pinning();
    if (pinning == ImageName::Pinning::Floating) {
        inspection.report(Severity::Warning, {}, fmt::format("The image {} names no one build", image.text()), {at});
    } else if (pinning == ImageName::Pinning::NamedOnly) {
        inspection.report(Severity::Note, {}, fmt::format("The tag of {} has no version, date or hash", image.text()),
                          {at});
    }
}

void checkUnpinnedVersion(Inspection& inspection)
{
    const Sweep& sweep = inspection.sweep();
    if (sweep.image) {
        checkImage(*sweep.image, inspection);
    }
    for (const Block& block : sweep.blocks) {
        for (const Recipe* recipe : block.recipes()) {
            if (const Effective* container = recipe->known(Measured::Container)) {
                checkImage(container->at, inspection);
            }
            if (const Effective* dynamo = recipe->known(Measured::DynamoBuild);
                dynamo != nullptr && dynamo->value == "top of tree") {
                inspection.report(Severity::Warning, {}, "Dynamo is built from whatever commit is newest",
                                  {dynamo->at});
            }
        }
    }
}

} // namespace

extern const Rule unpinnedVersion{
    .id = "unpinned-version",
    .severity = "warning; note for a tag that is only a name",
    .catches = "An image has no tag, `latest`, a placeholder, or `nightly` or `dev` without a date or hash",
    .why = "A rerun may get other software.",
    .fix = "Pin a release, a dated build or a digest.",
    .details = "The master config's image and each recipe's container are read. CUDA, ROCm and Ubuntu numbers in a "
               "tag pin nothing. Dynamo's `top_of_tree` is not pinned either.",
    .scope = Rule::Scope::Sweep,
    .check = checkUnpinnedVersion,
};

} // namespace sweepscope
