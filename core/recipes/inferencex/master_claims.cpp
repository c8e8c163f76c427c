#include "core/recipes/inferencex/master_claims.h"

#include "core/recipes/labels/name_claims.h"
#include "core/recipes/scripts/workflow.h"
#include "core/support/numbers.h"

#include <algorithm>

namespace sweepscope {
namespace {

using yaml::Node;

void addRoleClaims(const Node& written, const RoleLabel& label, Arm& arm)
{
    for (const auto& [subject, key] :
         {std::pair(Subject::WorkerGpus, "gpus-per-worker"), std::pair(Subject::DecodeContext, "dcp-size"),
          std::pair(Subject::PrefillContext, "pcp-size")}) {
        if (const auto at = locate(arm.at.file, written, key)) {
            arm.claims.push_back({subject, at->value, *at, Severity::Error, label.role});
        } else if (subject != Subject::WorkerGpus) {
            arm.claims.push_back({subject, "1", label.tp.at.defaulting(key, "1"), Severity::Note, label.role});
        }
    }
}

/// The mapping that the label was read from, unless that is the arm itself.
const Node* sectionOf(const Node& arm, const RoleLabel& label)
{
    for (const std::string_view key : {"prefill", "decode", "worker"}) {
        const yaml::Entry* tp = arm[key].find("tp");
        if (tp != nullptr && tp->keyPosition == label.tp.at.position &&
            (label.role == EngineRole::Aggregated || key == name(label.role))) {
            return &arm[key];
        }
    }
    return nullptr;
}

} // namespace

void addMasterClaims(const Node& writtenSweep, const Node& writtenArm, const Sweep& sweep, const Block& block, Arm& arm)
{
    const auto ofSweep = [&](std::string_view key) { return locate(arm.at.file, writtenSweep, key); };
    const auto ofArm = [&](std::string_view key, std::string_view fallback) {
        return locate(arm.at.file, writtenArm, key).value_or(arm.at.defaulting(key, fallback));
    };
    std::vector<Claim>& claims = arm.claims;
    addClaim(claims, Subject::Checkpoint, ofSweep("model"));
    addClaim(claims, Subject::ModelPrefix, ofSweep("model-prefix"));
    addClaim(claims, Subject::Precision, ofSweep("precision"));
    addClaim(claims, Subject::Hardware, ofSweep("runner"));
    addClaim(claims, Subject::Engine, ofSweep("framework"));
    addClaim(claims, Subject::Speculation, ofArm("spec-decoding", "none"));
    addClaim(arm.given, Subject::ModelPrefix, ofSweep("model"));
    addClaim(arm.given, Subject::Precision, ofSweep("model"));
    addClaim(arm.given, Subject::Precision, ofSweep("precision"));
    addClaim(arm.given, Subject::Hardware, ofSweep("runner"));
    addClaim(arm.given, Subject::Engine, ofSweep("framework"));
    if (const auto size = arm.variables.find("DECODE_MTP_SIZE"); size != arm.variables.end()) {
        addClaim(claims, Subject::DraftLength, size->second);
    }
    if (block.isAgentic) {
        const Location offloading = ofArm(writtenArm.find("offloading") ? "offloading" : "kv-offloading", "none");
        addClaim(claims, Subject::Offloading, offloading, offloading.isDefault() ? Severity::Note : Severity::Error);
    } else if (block.isl && block.osl) {
        addClaim(claims, Subject::Isl, block.isl->at);
        addClaim(claims, Subject::Osl, block.osl->at);
        addClaim(claims, Subject::RangeRatio, block.isl->at.defaulting("RANDOM_RANGE_RATIO", workflowRangeRatio),
                 Severity::Warning);
    }
    double gpus = 0;
    for (const RoleLabel& label : arm.labels) {
        const Node* section = sectionOf(writtenArm, label);
        addRoleClaims(section ? *section : writtenArm, label, arm);
        gpus += label.gpus();
    }
    // Fixed-length runs on several nodes count their GPUs themselves.
    if (gpus > 0 && (block.isAgentic || !sweep.isMultinode)) {
        claims.push_back({Subject::Gpus, exact(gpus), arm.labels.back().tp.at});
    }
}

void addNameClaims(Sweep& sweep)
{
    std::vector<Claim> claims = claimsOfName(sweep.name, sweep.at);
    const auto speculates = [](const Block& block) {
        return std::ranges::any_of(block.arms, [](const Arm& arm) { return arm.spec != "none"; });
    };
    // What its keys say as well is held against the recipes through those. A sweep that is named for speculation may
    // have arms without it, and one for some lengths or sizes others too.
    const std::map<Subject, std::string> keys{
        {Subject::Precision, precisionIn(sweep.precision)},
        {Subject::Hardware, hardwareIn(sweep.runner)},
        {Subject::Engine, engineIn(sweep.framework)},
        {Subject::DraftLength, ""},
        {Subject::Speculation, std::ranges::any_of(sweep.blocks, speculates) ? "on" : "none"}};
    std::erase_if(claims, [&keys](const Claim& claim) {
        return !keys.contains(claim.subject) || keys.at(claim.subject) == claim.value;
    });
    for (Block& block : sweep.blocks) {
        for (Arm& arm : block.arms) {
            for (Claim& claim : claims) {
                claim.at.value.clear();
                arm.claims.push_back(claim);
            }
        }
    }
}

} // namespace sweepscope
