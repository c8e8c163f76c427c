#include "core/analysis/compare/summary.h"

#include "core/support/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace sweepscope {
namespace {

constexpr std::size_t mostNamed = 3;

std::vector<std::string> omissionsOf(const Comparison& comparison)
{
    std::vector<std::string> clauses = comparison.gaps;
    const auto others = std::ranges::count_if(
        comparison.onlyBase, [](const Unpaired& each) { return each.runs.front()->ok() && !each.isMissed; });
    if (others > 0 && !comparison.pairs.empty()) {
        const bool hasMissed = std::ranges::any_of(comparison.onlyBase, &Unpaired::isMissed);
        clauses.push_back(fmt::format(
            "{} {} of the base", hasMissed ? "it also lacks" : "the candidate lacks",
            counted(static_cast<std::size_t>(others), hasMissed ? "other configuration" : "configuration")));
    }
    if (const auto failed = std::ranges::count_if(comparison.onlyCandidate,
                                                  [](const Unpaired& each) { return !each.runs.front()->ok(); });
        failed > 0) {
        clauses.push_back(fmt::format("{} of the candidate failed",
                                      counted(static_cast<std::size_t>(failed), "other configuration")));
    }
    return clauses;
}

std::string firstSentenceOf(const Comparison& comparison, const Judgement& judgement)
{
    std::vector<std::string> clauses = omissionsOf(comparison);
    if (comparison.verdict == judgement.verdict) {
        clauses.insert(clauses.begin(), judgement.grounds);
    } else {
        clauses.push_back(asTheRest(judgement));
    }
    return join(clauses, "; ") + ".";
}

Excess excessOf(const Pair& pair, Verdict direction)
{
    Excess excess{&pair};
    for (const Family family : judgedFamilies) {
        const Delta* lead = pair.lead(family);
        if (lead == nullptr || lead->verdict != direction) {
            continue;
        }
        // A later family must be clearly further out, as they mostly move together.
        const double times = std::abs(std::log(lead->ratio())) / std::max(lead->noise.limit, 1e-3);
        if (excess.delta == nullptr || times > 1.5 * excess.timesTheNoise) {
            excess = {&pair, lead, times};
        }
    }
    return excess;
}

/// Whatever the verdict, and of every kind of evidence.
std::string lossesOf(const Comparison& comparison)
{
    const std::vector<Excess> losses = excessesOf(comparison, Verdict::Regressed);
    if (losses.empty() || comparison.pairs.size() == 1) {
        return {};
    }

    std::vector<std::string> named;
    for (const Excess& loss : std::span(losses).first(std::min(losses.size(), mostNamed))) {
        named.push_back(fmt::format(
            "{} ({})", nameIn(comparison, comparison.curves[loss.pair->curve], *loss.pair->candidate.front()),
            loss.delta ? describe(*loss.delta) : listed(loss.pair->reasons)));
    }
    return fmt::format("{} worse beyond noise{} {}.", counted(losses.size(), "pair is", "pairs are"),
                       losses.size() > mostNamed ? ", most of all" : ":", join(named, "; "));
}

std::string changedCurvesOf(const Comparison& comparison)
{
    std::vector<std::string> clauses;
    for (const Verdict verdict : {Verdict::Regressed, Verdict::Mixed, Verdict::Improved}) {
        std::vector<std::string> names;
        for (const ComparedCurve& curve : comparison.curves) {
            if (curve.verdict == verdict) {
                names.push_back(curveNameIn(comparison, curve));
            }
        }
        if (!names.empty()) {
            clauses.push_back(
                fmt::format("{} {} ({})", names.size(), name(verdict), joinAtMost(names, 2 * mostNamed, "; ")));
        }
    }
    return clauses.empty() ? ""
                           : fmt::format("Of {}: {}.", counted(comparison.curves.size(), "curve"), join(clauses, ", "));
}

std::string ratioSentenceOf(const ComparedCurve& curve)
{
    return curve.ratio ? fmt::format("At equal {}, the front is {} times the base's.", nounOf(curve.axes.x),
                                     withDecimals(curve.ratio->mean, 2))
                       : "";
}

} // namespace

std::vector<std::string> summaryOf(const Comparison& comparison, const Judgement& judgement)
{
    std::vector sentences{firstSentenceOf(comparison, judgement), lossesOf(comparison),
                          comparison.curves.size() == 1 ? ratioSentenceOf(comparison.curves.front())
                                                        : changedCurvesOf(comparison)};
    std::erase(sentences, "");
    return sentences;
}

std::string briefName(const PanelKey& panel, std::string_view series)
{
    return squeezed(fmt::format("{} {} {}", panel.model.text(), shortName(panel.workload), series));
}

std::string nameIn(const Comparison& comparison, const ComparedCurve& curve, const Point& run)
{
    std::string load = describeLoad(run);
    if (comparison.curves.size() == 1 && !load.empty()) {
        return load;
    }
    return curveNameIn(comparison, curve) + (load.empty() ? "" : ", " + load);
}

std::string curveNameIn(const Comparison& comparison, const ComparedCurve& curve)
{
    const bool isOnePanel = comparison.curves.front().base.panel == comparison.curves.back().base.panel;
    return isOnePanel && !curve.name.empty() ? curve.name : briefName(curve.base.panel, curve.name);
}

std::vector<Excess> excessesOf(const Comparison& comparison, Verdict direction)
{
    std::vector<Excess> all;
    for (const Pair& pair : comparison.pairs) {
        if (pair.verdict == direction || (pair.verdict == Verdict::Mixed && direction == Verdict::Regressed)) {
            all.push_back(excessOf(pair, direction));
        }
    }
    std::ranges::stable_sort(all, std::greater(), &Excess::timesTheNoise);
    return all;
}

} // namespace sweepscope
