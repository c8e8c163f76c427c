#include "core/render/text/comparison_digest.h"

#include "core/analysis/compare/summary.h"
#include "core/render/text/comparison_tables.h"
#include "core/support/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <span>

namespace sweepscope {
namespace {

bool isAChange(std::optional<Verdict> verdict)
{
    return verdict == Verdict::Regressed || verdict == Verdict::Mixed || verdict == Verdict::Improved;
}

/// The first of those whose scores moved most for the worse; null if none compares.
const EvalPair* leadingEvalOf(const Comparison& comparison)
{
    const EvalPair* lead = nullptr;
    const auto rankOf = [](const EvalPair& pair) { return std::pair(gravityOf(pair.verdict), pair.change->gain()); };
    for (const EvalPair& pair : comparison.accuracy.pairs) {
        if (pair.change && (lead == nullptr || rankOf(pair) < rankOf(*lead))) {
            lead = &pair;
        }
    }
    return lead;
}

Tile tileOf(const Change& change)
{
    const std::string label(info(change.metric).label);
    if (change.direction == Verdict::WithinNoise) {
        return {signedPercent(change.share), label,
                change.among > 1 ? "median of " + counted(change.among, "pair") : "no clear change"};
    }
    const std::string word = change.direction == Verdict::Regressed ? "worse" : "better";
    return {signedPercent(change.share), label,
            change.among > 1 ? fmt::format("{} in {} of {}", word, readable(static_cast<double>(change.pairs)),
                                           readable(static_cast<double>(change.among)))
                             : word,
            toneOf(change.direction)};
}

/// Two of them; for a mixed verdict, one of each direction with the pairs that it holds for.
std::vector<std::string> leadingChangesOf(const Comparison& comparison)
{
    const bool isMixed = comparison.verdict == Verdict::Mixed;
    std::map<Verdict, int> room{{Verdict::Regressed, isMixed ? 1 : 2}, {Verdict::Improved, isMixed ? 1 : 2}};
    std::vector<std::string> phrases;
    std::optional<Metric> named;
    for (const Change& change : comparison.changes) {
        if (room[change.direction]-- > 0) {
            const bool isNamed = std::exchange(named, change.metric) == change.metric;
            phrases.push_back(
                fmt::format("{} {}{}", isNamed ? "but" : nounOf(change.metric), signedPercent(change.share),
                            isMixed && change.pairs < change.among ? " in " + counted(change.pairs, "pair") : ""));
        }
    }
    return phrases;
}

std::string phraseOf(const SetupDifference& difference)
{
    constexpr std::size_t longestValue = 48;
    const std::string before = shortened(difference.base, longestValue);
    const std::string after = shortened(difference.candidate, longestValue);
    if (!before.empty() && !after.empty()) {
        return fmt::format("{} {} → {}", difference.name, before, after);
    }
    return fmt::format("{} ({}) is given only for the {}", difference.name, before + after,
                       after.empty() ? "base" : "candidate");
}

} // namespace

int gravityOf(std::optional<Verdict> verdict)
{
    constexpr std::array order{Verdict::Regressed,  Verdict::Mixed,    Verdict::NotComparable,
                               Verdict::Incomplete, Verdict::Improved, Verdict::Inconclusive};
    const auto place =
        static_cast<int>(std::ranges::find(order, verdict.value_or(Verdict::WithinNoise)) - order.begin());
    return verdict == Verdict::WithinNoise ? place + 1 : place;
}

PairList gravestFirst(const Comparison& comparison)
{
    PairList pairs;
    for (const Verdict direction : {Verdict::Regressed, Verdict::Improved}) {
        std::ranges::transform(excessesOf(comparison, direction), std::back_inserter(pairs), &Excess::pair);
    }
    std::ranges::copy_if(comparison.allPairs(), std::back_inserter(pairs),
                         [](const Pair* pair) { return !isAChange(pair->verdict); });
    std::ranges::stable_partition(pairs, [](const Pair* pair) { return pair->verdict != Verdict::WithinNoise; });
    return pairs;
}

std::string gistOf(const Comparison& comparison)
{
    std::vector<std::string> phrases = leadingChangesOf(comparison);
    std::vector<std::string> curves;
    for (const ComparedCurve& curve : comparison.curves) {
        if (isAChange(curve.verdict)) {
            curves.push_back(curveNameIn(comparison, curve));
        }
    }
    const bool needsScope = !phrases.empty() && comparison.verdict != Verdict::Mixed;
    if (needsScope && !curves.empty() && curves.size() < comparison.curves.size()) {
        phrases.back() +=
            " on " + (curves.size() == 1 ? curves.front()
                                         : fmt::format("{} of {} curves", curves.size(), comparison.curves.size()));
    } else if (needsScope && comparison.changes.front().pairs < comparison.changes.front().among) {
        phrases.front() +=
            fmt::format(" in {} of {} pairs", comparison.changes.front().pairs, comparison.changes.front().among);
    }
    if (const EvalPair* eval = leadingEvalOf(comparison); eval != nullptr && isAChange(eval->verdict)) {
        phrases.insert(phrases.begin(), fmt::format("{} {} → {}", eval->candidate->task.text(),
                                                    eval->change->from->text(), eval->change->to->text()));
    }
    return join(phrases, ", ");
}

std::string titleOf(const Comparison& comparison)
{
    const std::string gist = gistOf(comparison);
    return fmt::format("{}: {}", headline(comparison.verdict),
                       gist.empty() ? fmt::format("{} against {}", comparison.candidate.name, comparison.base.name)
                                    : gist);
}

std::vector<Tile> tilesOf(const Comparison& comparison)
{
    std::vector<Change> changes = comparison.changes;
    // A mixed verdict shows both of its directions.
    if (const auto gain = std::ranges::find(changes, Verdict::Improved, &Change::direction);
        gain != changes.end() && gain - changes.begin() > 2) {
        changes[2] = *gain;
    }
    std::vector<Tile> tiles;
    std::ranges::transform(std::span(changes).first(std::min<std::size_t>(changes.size(), 3)),
                           std::back_inserter(tiles), tileOf);
    if (const EvalPair* eval = leadingEvalOf(comparison)) {
        tiles.push_back(
            {eval->change->to->text(), "Accuracy",
             fmt::format("{} from {}", eval->verdict == Verdict::WithinNoise ? "steady," : name(eval->verdict),
                         eval->change->from->text()),
             toneOf(eval->verdict)});
    }
    if (const std::size_t ofBase = comparison.pairs.size() + comparison.onlyBase.size(); ofBase > 0) {
        const std::string added =
            comparison.onlyCandidate.empty()
                ? "of the base"
                : readable(static_cast<double>(comparison.onlyCandidate.size())) + " more are new";
        tiles.push_back({fmt::format("{} of {}", readable(static_cast<double>(comparison.pairs.size())),
                                     readable(static_cast<double>(ofBase))),
                         "Paired", comparison.isIncomplete ? "incomplete" : added,
                         comparison.isIncomplete ? Tone::Bad : Tone::Plain});
    }
    return tiles;
}

Prose::Paragraph whyOf(const Comparison& comparison)
{
    PairList changed = isAChange(comparison.verdict) ? comparison.allPairs() : PairList();
    std::erase_if(changed, [&comparison](const Pair* pair) {
        return !isAChange(pair->verdict) ||
               (comparison.verdict == Verdict::Improved) != (pair->verdict == Verdict::Improved);
    });
    std::vector<SetupDifference> differences = changed.empty() ? comparison.differences : differencesOf(changed);
    std::ranges::stable_sort(differences, std::greater(), &SetupDifference::pairs);
    const std::size_t among = changed.empty() ? comparison.pairs.size() : changed.size();
    std::vector<std::string> phrases;
    phrases.reserve(differences.size());
    for (const SetupDifference& each : differences) {
        phrases.push_back(phraseOf(each) + (each.pairs < among ? fmt::format(" (in {} of {}{} pairs)", each.pairs,
                                                                             among, changed.empty() ? "" : " changed")
                                                               : ""));
    }
    if (changed.empty()) {
        return phrases.empty() ? Prose::Paragraph() : Prose::Paragraph{joinAtMost(phrases, 3, "; ") + ".", "Differs:"};
    }
    return {phrases.empty()
                ? "not recorded; the pairs that changed have the same set-up on both sides, as far as their files tell."
                : joinAtMost(phrases, 3, "; ") + ".",
            "Why:"};
}

Table largestChangesTable(const Comparison& comparison, std::size_t most)
{
    Table table{{"Curve", "Load", "Metric", "Base", "Candidate", "Change"}, {}};
    std::vector<Excess> all = excessesOf(comparison, Verdict::Regressed);
    std::ranges::copy(excessesOf(comparison, Verdict::Improved), std::back_inserter(all));
    // Among many pairs a few lie beyond noise by chance.
    all.resize(comparison.pairs.size() > 1 && comparison.verdict != Verdict::WithinNoise ? std::min(all.size(), most)
                                                                                         : 0);
    for (const auto& [pair, delta, times] : all) {
        auto& row = table.rows.emplace_back(std::vector{
            Cell::of(comparison.curves.size() > 1 ? curveNameIn(comparison, comparison.curves[pair->curve]) : ""),
            Cell::of(describeLoad(*pair->candidate.front()))});
        if (delta) {
            row.insert(row.end(), {Cell::of(labelWithUnit(delta->metric)), Cell::of(delta->base),
                                   Cell::of(delta->candidate), changeCell(*delta)});
        } else {
            row.insert(row.end(),
                       {Cell::of(shortened(listed(pair->reasons), 120)), Cell(), Cell(), verdictCell(pair->verdict)});
        }
    }
    table.dropEmptyColumns();
    return table;
}

} // namespace sweepscope
