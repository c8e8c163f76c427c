#pragma once

#include "core/lint/linter.h"
#include "tests/support/fixtures.h"

// Invented recipes, scripts and master configs, in the shapes that the real ones have.
namespace sweepscope::test {

inline const std::string masterPath = "configs/acme-master.yaml";
inline const std::string scriptPath = "benchmarks/single_node/fixed_seq_len/finch_fp8_h200.sh";

/// For vLLM and sa-bench. `client` and the roles are further lines of YAML for those sections, parted by newlines.
std::string recipe(std::string_view client = {}, std::string_view prefill = {}, std::string_view decode = {});
std::string recipePath(const std::string& name);

/// The sweep "finch-sweep", of vLLM FP8 on H200, with one block of these arms: 1k/1k, or agentic.
std::string masterOf(const std::vector<std::string>& arms, bool isAgentic = false);
/// An arm without labels for each reference, at concurrencies 1 and 2, 4 and 8, and so on.
std::string master(const std::vector<std::string>& references);
/// A checkout with recipes a.yaml, b.yaml and so on in one block.
Files checkout(const std::vector<std::string>& recipes);
/// One arm at concurrency 8, with these labels, that runs a.yaml.
Files labelled(const std::string& prefill, const std::string& decode, const std::string& text, bool isAgentic = false);

/// Starts vLLM and the client as InferenceX's scripts do, with further flags for each.
std::string script(std::string_view prologue = {}, std::string_view server = {}, std::string_view client = {});
Files singleNode(const std::string& text, const std::vector<std::string>& arms = {"{tp: 4, conc-list: [4, 64]}"});

/// The same checkout, with its arms labelled as speculating, or its sweep as of another framework.
Files speculating(Files files);
Files withFramework(Files files, const std::string& framework);

/// The later layout: one arm with these labels for each variant of a.yaml, on several nodes. `base` and the variants
/// are the entries of a flow mapping, and the client is InferenceX's script, which the tree does not hold.
Files withVariants(const std::string& base, const std::vector<std::string>& variants, const std::string& labels = {},
                   bool isAgentic = false);

/// A serving file named "finch-serving", with further top-level YAML.
std::string servingFile(const std::string& more);

/// A script whose client gets these flags only at concurrency 64, and results.json with its front: concurrency 64, 8
/// and 4 at 20, 40 and 60 tok/s/user.
Files joinedSweep(const std::string& clientFlags = "--use-chat-template");

LintReport linted(const Files& files, const std::string& onlyFile = {});
RecipeTree resolved(const Files& files);
/// "error mixed-chat-template, warning mixed-precision"
std::string findingsIn(const LintReport& report);
inline std::string findingsIn(const Files& files)
{
    return findingsIn(linted(files));
}
/// The first recipe of the first sweep.
Recipe firstRecipe(const Files& files);
/// The effective value, or "?" where it is not known.
std::string valueIn(const Recipe& recipe, Measured setting);

} // namespace sweepscope::test
