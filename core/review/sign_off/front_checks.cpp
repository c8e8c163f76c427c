#include "core/analysis/compare/pairing.h"
#include "core/curves/filter.h"
#include "core/curves/repeats.h"
#include "core/model/canonical_names.h"
#include "core/review/sign_off/checks.h"
#include "core/review/sign_off/dashboard_curves.h"
#include "core/support/lists.h"
#include "core/support/text.h"

#include <fmt/format.h>

namespace sweepscope::sign_off {
namespace {

PointList completedAmong(PointList points, const std::function<bool(const Point&)>& test)
{
    std::erase_if(points, [&test](const Point* each) { return !each->ok() || !test(*each); });
    return points;
}

PointList allResultsOf(const Review& review)
{
    return Filter().select(review.results.points);
}

/// The baseline's points that still stand, as the change neither alters them nor has them run again.
PointList standingOf(const Review& review)
{
    SweepPoints planned = review.planned.kept;
    planned.insert(planned.end(), review.planned.edited.begin(), review.planned.edited.end());
    PointList standing;
    for (const Unpaired& each :
         pairUp(completedAmong(review.published, measuresOneOf(planned)), allResultsOf(review), {}).onlyBase) {
        standing.insert(standing.end(), each.runs.begin(), each.runs.end());
    }
    return standing;
}

bool isAppendedTo(const PointList& runs, const Submission& submission)
{
    return std::ranges::any_of(runs, [&submission](const Point* run) {
        return run->join && run->join->block != nullptr &&
               submission.isEnteredAs(&ChangelogEntry::isAppendOnly, {run->join->sweep, run->join->block});
    });
}

void addFrontSizeOf(const CurveKey& key, PointList runs, const Submission& submission, Evidence& evidence)
{
    // An append-only change runs only its new points.
    const bool isAppended = isAppendedTo(runs, submission);
    const PointList older = isAppended ? curvesOf(standingOf(submission.review()))[key] : PointList();
    runs.insert(runs.end(), older.begin(), older.end());
    const auto size = latencyFrontSize(runs);
    if (!size) {
        evidence.add(State::NotChecked, fmt::format("{} lacks {}end-to-end latencies", key.name(),
                                                    isAgentic(*runs.front()) ? "P90 " : ""));
        return;
    }
    const std::string count = fmt::format("{} has {}", key.name(), *size);
    const FetchedRun* run = submission.review().run();
    if (run != nullptr && run->isGoing) {
        evidence.add(State::NotChecked, count + " so far, and the run is still going");
    } else if (*size >= ComparedCurve::wantedFrontSize) {
        evidence.add(State::Holds, count);
    } else if (isAppended && older.empty()) {
        evidence.add(State::NotChecked, count + ", without the old points that it is appended to");
    } else if (run != nullptr && run->isPartial) {
        evidence.add(State::NotChecked, count + ", but not all of the run was fetched");
    } else {
        evidence.add(State::Fails, count);
    }
}

/// Whether the two would be drawn as one curve.
bool sharesACurve(const SweepPoint& one, const SweepPoint& other)
{
    const auto keyOf = [](const SweepPoint& point) {
        const auto& [sweep, block] = point.curve;
        return std::tuple(sweep->modelPrefix, canonical::hardwareOfRunner(sweep->runner),
                          canonical::framework(sweep->framework), sweep->precision, block->name,
                          block->isAgentic || point.arm->spec == "none");
    };
    return keyOf(one) == keyOf(other);
}

/// Decides, one removed point at a time, whether the curve is any the worse without it.
class Removals {
public:
    explicit Removals(const Submission& submission)
        : m_submission(submission),
          m_before(curvesOf(submission.review().published)),
          m_measured(curvesOf(allResultsOf(submission.review()))),
          m_standing(curvesOf(standingOf(submission.review())))
    {
    }

    void judge(const SweepPoint& removed, Evidence& evidence)
    {
        const Review& review = m_submission.review();
        const auto hasNeighbour = [&removed](const SweepPoints& points) {
            return std::ranges::any_of(points,
                                       [&removed](const SweepPoint& each) { return sharesACurve(each, removed); });
        };
        const bool awaitsResults = hasNeighbour(review.planned.added) || hasNeighbour(review.planned.retuned);
        if (!awaitsResults && !hasNeighbour(review.planned.kept) && !hasNeighbour(review.planned.edited)) {
            evidence.add(State::Open, removed.curve.name() + " is removed as a whole");
            return;
        }
        const std::vector<Mark> marks =
            poolRepeats(completedAmong(review.published, measuresOneOf({removed})), coverAxes).marks;
        if (marks.empty()) {
            evidence.add(State::NotChecked, removed.name() + " is removed, and no baseline has its figures");
        }
        for (const Mark& mark : marks) {
            judgeMeasured(removed.name(), mark, awaitsResults, evidence);
        }
    }

private:
    void judgeMeasured(const std::string& name, const Mark& mark, bool awaitsResults, Evidence& evidence)
    {
        const CurveKey key = CurveKey::of(mark.point());
        const auto beats = [&mark](const Mark& other) {
            return other.x >= mark.x && other.y >= mark.y && (other.x > mark.x || other.y > mark.y);
        };
        if (std::ranges::any_of(poolRepeats(m_before[key], coverAxes).marks, beats)) {
            evidence.add(State::Holds, name + " was not on the front");
            return;
        }
        PointList after = m_measured[key];
        after.insert(after.end(), m_standing[key].begin(), m_standing[key].end());
        const Pooled pooled = poolRepeats(after, coverAxes);
        if (covers(paretoFront(pooled.marks, coverAxes), mark)) {
            evidence.add(State::Holds, name + " is covered");
            return;
        }
        auto excuse = m_submission.whyResultsMayCome();
        if (pooled.withoutX + pooled.withoutY > 0 || (awaitsResults && m_measured[key].empty())) {
            excuse = "the head's curve is not all measured";
        }
        evidence.add(excuse ? State::NotChecked : State::Fails,
                     fmt::format("{} had {} tok/s/GPU at {} tok/s/user, and is not covered{}", name, readable(mark.y),
                                 readable(mark.x), excuse ? ", but " + *excuse : ""));
    }

    const Submission& m_submission;
    std::map<CurveKey, PointList> m_before;
    std::map<CurveKey, PointList> m_measured;
    std::map<CurveKey, PointList> m_standing;
};

/// The dashboard's axes, at its default statistic.
std::vector<Metric> dashboardMetricsOf(const Point& point)
{
    using enum Metric;
    return isAgentic(point) ? std::vector{TotalTputPerGpu, InteractivityP90, E2eP90, TtftP90, InteractivityE2eP90}
                            : std::vector{TotalTputPerGpu, Interactivity, E2eP50, TtftP50};
}

void addRetune(const Match& match, Evidence& evidence)
{
    constexpr double tolerated = 0.1;
    const Point& run = *match.candidate.front();
    std::vector<std::string> losses;
    for (const Metric metric : dashboardMetricsOf(run)) {
        const auto before = medianOf(match.base, metric);
        const auto after = medianOf(match.candidate, metric);
        if (!before || !after || *before <= 0) {
            evidence.add(State::NotChecked,
                         fmt::format("a side of {} lacks {}", CurveKey::of(run).name(), info(metric).name));
            continue;
        }
        const double change = *after / *before - 1;
        // Exactly a tenth passes, however it rounds.
        if ((info(metric).better == Better::Higher ? -change : change) > tolerated + 1e-9) {
            losses.push_back(fmt::format("{} {}", info(metric).name, signedPercent(change)));
        }
    }
    if (!losses.empty()) {
        evidence.add(State::Fails,
                     fmt::format("{} on {} has {}", describeRun(run), title(panelOf(run)), listed(losses)));
    }
}

} // namespace

Evidence frontSizes(const Submission& submission)
{
    const Review& review = submission.review();
    Evidence evidence;
    // An unchanged sweep that ran with the rest may lie on the same curve.
    std::map<CurveKey, PointList> whole = curvesOf(review.selected);
    for (const auto& [key, runs] : curvesOf(review.points)) {
        addFrontSizeOf(key, whole[key], submission, evidence);
    }
    for (const SweepBlock& curve : evidence.empty() ? std::vector<SweepBlock>() : review.changed) {
        if (submission.isInferencex() && submission.asksForResults(curve) && submission.resultsOf(curve).empty()) {
            evidence.add(State::NotChecked, curve.name() + " has no result");
        }
    }
    evidence.otherwise(State::NotChecked, "There are no results");
    return evidence;
}

Evidence removedPointsCovered(const Submission& submission)
{
    const Review& review = submission.review();
    if (review.breaksARecipe) {
        return {State::NotChecked, "The recipes could not be read"};
    }
    if (review.planned.removed.empty()) {
        return {State::Holds, "No point is removed"};
    }
    Evidence evidence;
    Removals removals(submission);
    for (const SweepPoint& removed : review.planned.removed) {
        removals.judge(removed, evidence);
    }
    return evidence;
}

Evidence retunedPointsHold(const Submission& submission)
{
    if (const auto without = submission.withoutCurves()) {
        return *without;
    }
    const Review& review = submission.review();
    SweepPoints retuned = review.planned.retuned;
    for (const SweepBlock& curve : submission.curves()) {
        // Where no recipe changed, the change lies in what all of the points share.
        const SweepPoints& others = review.changed.empty() ? review.planned.kept : review.planned.edited;
        if (!submission.isBystander(curve)) {
            std::ranges::copy_if(others, std::back_inserter(retuned),
                                 [&curve](const SweepPoint& each) { return each.curve.block == curve.block; });
        }
    }
    if (retuned.empty()) {
        return {State::Holds, "No point is retuned"};
    }
    const auto isRetuned = measuresOneOf(retuned);
    const std::vector<Match> matches =
        pairUp(completedAmong(review.published, isRetuned), completedAmong(allResultsOf(review), isRetuned), {})
            .matches;
    Evidence evidence;
    for (const Match& match : matches) {
        addRetune(match, evidence);
    }
    const std::string compared = fmt::format("{} of {} compared with a baseline", matches.size(),
                                             counted(retuned.size(), "retuned point is", "retuned points are"));
    evidence.add(matches.size() < retuned.size() ? State::NotChecked : State::Holds, compared);
    return evidence;
}

} // namespace sweepscope::sign_off
