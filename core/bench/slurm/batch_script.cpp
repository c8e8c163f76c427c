#include "core/bench/slurm/batch_script.h"

#include "core/bench/plan/placeholders.h"
#include "core/bench/plan/plan_editing.h"
#include "core/bench/runner/child_process.h"
#include "core/support/digest.h"
#include "core/support/lists.h"
#include "core/support/shell/text.h"
#include "core/support/text.h"

#include <QDir>

#include <fmt/format.h>

#include <algorithm>

namespace sweepscope::slurm {

Outcome<void> checkArguments(const Plan& plan, const CommandLine& arguments)
{
    for (const std::string& argument : arguments) {
        if (isOneOf(argument.substr(0, argument.find('=')),
                    {"--wait", "-W", "--wrap", "--array", "-a", "--test-only"})) {
            return failure(
                fmt::format("sbatch cannot be given {}: each arm is one job, which Sweepscope follows", argument));
        }
        for (const std::string& name : placeholdersIn(argument)) {
            const bool isKnown =
                name == "arm" || (name == "gpus" && std::ranges::all_of(plan.arms, [](const PlanArm& arm) {
                                      return arm.labels.gpus.has_value();
                                  }));
            if (!isKnown) {
                return failure(fmt::format(
                    "sbatch's arguments take {{{{arm}}}}, and {{{{gpus}}}} if each arm has gpus; not {{{{{}}}}}",
                    name));
            }
        }
    }
    return {};
}

CommandLine sbatchCommandOf(const Plan& plan, const PlanArm& arm, const CommandLine& arguments)
{
    CommandLine command{"sbatch", fmt::format("--job-name={}-{}", plan.name, fileStemOf(arm)), "--no-requeue"};
    const NamedTexts values{{"arm", fileStemOf(arm)}, {"gpus", std::to_string(arm.labels.gpus.value_or(0))}};
    std::ranges::move(filledIn(arguments, values), std::back_inserter(command));
    return command;
}

std::string scriptOf(const PreparedRun& run, const std::string& folder, JobShare share)
{
    // sbatch refuses a script with Windows' line ends, and a plan on standard input has no file to be named after.
    const std::string plan = withField(replaced(run.secretText, "\r\n", "\n"), {{}, "name"}, run.plan.name);
    const CommandLine job{findProgram("sweepscope", {}, {}).value_or(""),
                          "run",
                          "-",
                          "-o",
                          QDir(QString::fromStdString(folder)).absolutePath().toStdString(),
                          std::string(jobOption),
                          std::to_string(share.arm - run.plan.arms.data()),
                          std::to_string(share.seed)};
    return fmt::format("#!/bin/sh\ncd {0} || exit\nexec {1} <<'PLAN_{2}'\n{3}\nPLAN_{2}\n",
                       shell::quotedLine({run.folder}), shell::quotedLine(job), Digest::of(plan), plan);
}

std::string preview(const PreparedRun& run, const CommandLine& arguments)
{
    std::string text = "\nSlurm jobs\n";
    for (const PlanArm& arm : run.plan.arms) {
        text += fmt::format("  $ {}\n", printable(shell::quotedLine(sbatchCommandOf(run.plan, arm, arguments))));
    }
    return text;
}

} // namespace sweepscope::slurm
