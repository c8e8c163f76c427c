#pragma once

#include "core/recipes/inferencex/launchers.h"
#include "core/recipes/inferencex/sign_off_facts.h"
#include "core/recipes/scripts/scripts.h"

namespace sweepscope {

/// One InferenceX checkout within a tree: all that is needed to follow an arm to what it runs.
struct Checkout {
    Checkout(Documents& files, Documents* srtSlurm, Scripts& all, const std::string& folder)
        : documents(files),
          external(srtSlurm),
          root(folder),
          launchers(files, folder),
          scripts(all),
          signOff(files, folder)
    {
    }

    Documents& documents;
    /// A clone of srt-slurm, if the user named one.
    Documents* external;
    /// With its slash, unless it is empty.
    std::string root;
    Launchers launchers;
    Scripts& scripts;
    SignOffFacts signOff;
};

/// An arm on its way to its recipes.
struct Route {
    Checkout& checkout;
    Sweep& sweep;
    const Block& block;
    Arm& arm;

    void leaveUnchecked(std::string what, std::string reason) const;
    /// Notes the checkpoints that the launcher may put into this variable.
    void addCheckpoints(const LaunchPlan& plan, const std::string& variable) const;
};

// Each gives the arm its measured recipes, or marks it as missing, or says why it is not checked.

/// CONFIG_FILE=recipes/PATH[:selector]
void followConfigFile(const Route& route);
/// srt-recipe: FILE[:selector], within the sweep's srt-recipe-dir.
void followSrtRecipe(const Route& route, const std::string& folder);
/// A single-node arm, whose script is named after its sweep.
void followScript(const Route& route);
/// A multi-node arm whose launcher submits shell scripts.
void followMultiNodeScripts(const Route& route);

/// eval-srt-recipe, which is named as an srt-recipe is, but is not on the curve.
void followEvalRecipe(const Route& route, const std::string& folder);

} // namespace sweepscope
