#include "core/analysis/eval_join.h"

#include "core/analysis/file_places.h"
#include "core/curves/series_key.h"
#include "core/curves/spellings.h"
#include "core/model/assignment.h"
#include "core/model/canonical_names.h"
#include "core/model/image_name.h"
#include "core/support/lists.h"
#include "core/support/text.h"

#include <fmt/format.h>

#include <set>

namespace sweepscope {
namespace {

/// The points of one file that one server answered, whatever their lengths and loads.
struct Served {
    FilePlace place;
    /// Equal for those of one deployment.
    std::size_t deployment = 0;
    std::vector<Point*> points = {};
    EvalList evals = {};

    const Point& first() const { return *points.front(); }
};

std::vector<Served> servedOf(std::vector<Point>& points)
{
    using Deployed = std::tuple<Symbol, SeriesKey, Symbol, Symbol>;
    std::map<Deployed, std::size_t> deployments;
    std::map<std::tuple<std::size_t, const SourceFile*, Symbol>, std::size_t> places;
    std::vector<Served> all;
    for (Point& point : points) {
        if (point.bucket == Bucket::Correctness || !point.ok()) {
            continue;
        }
        const Deployed key{point.label(Label::Model), seriesKeyOf(point, defaultSeriesFields()),
                           point.label(Label::Topology), point.caption};
        const std::size_t deployment = deployments.try_emplace(key, deployments.size()).first->second;
        const auto [place, isNew] =
            places.try_emplace({deployment, point.source.file.get(), point.label(Label::Image)}, all.size());
        if (isNew) {
            all.push_back({placeOfFile(*point.source.file), deployment});
        }
        all[place->second].points.push_back(&point);
    }
    return all;
}

bool mayBeOf(const Eval& eval, const Point& run)
{
    using enum Label;
    const Point& subject = eval.subject;
    return std::ranges::all_of(std::array{Hardware, Framework, Precision, Spec, Arm, Model, Image},
                               [&](Label label) { return mayShare(subject, run, label); }) &&
           mayShareTopology(subject, run) &&
           (subject.caption.empty() || run.caption.empty() ||
            lowercase(subject.caption.text()) == lowercase(run.caption.text()));
}

bool holdsItsRow(const Served& served, const Eval& eval)
{
    const auto isItsRow = [&eval](const Source& source) {
        return source.file == eval.subject.source.file && source.record == eval.ownRecord;
    };
    return std::ranges::any_of(served.points, [&](const Point* point) {
        return isItsRow(point->source) || std::ranges::any_of(point->alsoIn, isItsRow);
    });
}

/// Those that fit it and lie nearest to it. An eval that does not say what it ran on must have only one deployment
/// there.
std::vector<Served*> homesOf(const Eval& eval, std::vector<Served>& all)
{
    const FilePlace place = placeOfFile(*eval.subject.source.file);
    std::vector<Served*> homes;
    std::size_t nearest = 0;
    for (Served& served : all) {
        if (eval.ownRecord ? !holdsItsRow(served, eval) : !mayBeOf(eval, served.first())) {
            continue;
        }
        const std::size_t nearness = nearnessOf(place, served.place);
        if (nearness > nearest) {
            homes.clear();
            nearest = nearness;
        }
        if (nearness == nearest) {
            homes.push_back(&served);
        }
    }
    const bool isDescribed = eval.subject.labels.has(Label::Hardware) && eval.subject.labels.has(Label::Topology);
    const bool areOne = std::ranges::all_of(
        homes, [&homes](const Served* each) { return each->deployment == homes.front()->deployment; });
    return isDescribed || areOne ? homes : std::vector<Served*>();
}

/// Without the attempt.
std::string_view runOf(const Point& point)
{
    const std::string_view url = point.label(Label::RunUrl).text();
    return url.substr(0, url.find("/attempts/"));
}

/// Of its own run; else of the nearest day, and for a run without a date the newest.
EvalList nearestTo(const Point& run, const EvalList& evals)
{
    const auto day = run.day();
    const auto distanceTo = [&](const Eval* eval) {
        const int own = eval->subject.day().value_or(day.value_or(0));
        return std::tuple(runOf(run).empty() || runOf(run) != runOf(eval->subject), day ? std::abs(own - *day) : -own,
                          own);
    };
    std::map<Symbol, std::tuple<bool, int, int>> least;
    for (const Eval* eval : evals) {
        auto& known = least.try_emplace(eval->task, distanceTo(eval)).first->second;
        known = std::min(known, distanceTo(eval));
    }
    EvalList nearest;
    std::ranges::copy_if(evals, std::back_inserter(nearest),
                         [&](const Eval* eval) { return distanceTo(eval) == least.at(eval->task); });
    return nearest;
}

bool isScored(const Eval* eval)
{
    return !eval->scores.empty() && !eval->isSubtask;
}

/// One axis can hold only scores that compare, so each model gets the kind that most of its points have.
void giveAccuracy(std::vector<Point>& points)
{
    using Kind = std::tuple<Symbol, Symbol, std::optional<int>, Symbol>;
    const auto kindOf = [](const Eval* eval) {
        return Kind{eval->task, eval->scores.front().metric, eval->samples,
                    Symbol(eval->subject.setting(eval_conditions::shots))};
    };
    const auto isShare = [](const Eval* eval) { return isScored(eval) && eval->scores.front().isShare(); };
    std::map<Symbol, std::map<Kind, std::size_t>> tallies;
    for (const Point& point : points) {
        for (const Eval* eval : point.evals) {
            if (isShare(eval)) {
                ++tallies[point.label(Label::Model)][kindOf(eval)];
            }
        }
    }
    for (Point& point : points) {
        const auto& tally = tallies[point.label(Label::Model)];
        const auto commonest = std::ranges::max_element(tally, {}, [](const auto& entry) { return entry.second; });
        for (const Eval* eval : point.evals) {
            // Of several loads the lowest counts, as a fault may show only under load.
            if (!isShare(eval) || kindOf(eval) != commonest->first ||
                eval->scores.front().value > point.figures[Metric::Accuracy].value_or(1)) {
                continue;
            }
            const Score& score = eval->scores.front();
            const double error = eval->errorOf(score).value_or(0);
            point.figures.set(Metric::Accuracy, score.value,
                              Origin::formula(fmt::format("{}, {}", eval->task.text(), score.metric.text())));
            point.ranges[Metric::Accuracy] = {std::max(score.value - error, 0.0), std::min(score.value + error, 1.0)};
        }
    }
}

void giveFloor(Eval& eval, const std::vector<ResultConfig>& configs)
{
    for (const auto floors : {&LintConfig::checkoutFloors, &LintConfig::floors}) {
        for (const ResultConfig& each : configs) {
            if (const auto floor = (each.config.*floors).of(eval);
                floor && !eval.isSubtask && (each.scope.empty() || isFrom(eval.subject, each.scope))) {
                eval.floor = floor;
            }
        }
    }
}

/// Pasted scores are often meant to differ, and an eval that belongs to nothing may be of any change to a model.
void giveSiblings(std::vector<Eval>& evals)
{
    std::map<std::tuple<Symbol, Symbol, Symbol, std::string>, std::vector<Eval*>> runs;
    for (Eval& eval : evals) {
        const Point& subject = eval.subject;
        const bool isOfASweep = subject.labels.has(Label::Topology) || eval.isJoined;
        if (isScored(&eval) && isOfASweep && subject.source.format->form == Format::Form::Records) {
            const std::string run =
                runOf(subject).empty() ? subject.label(Label::Date).text() : std::string(runOf(subject));
            runs[{eval.task, subject.label(Label::Model), subject.label(Label::Precision), run}].push_back(&eval);
        }
    }
    for (auto& [key, siblings] : runs) {
        std::ranges::stable_sort(siblings, std::greater(), [](const Eval* eval) {
            return eval->scores.front().value * (eval->scores.front().better == Better::Lower ? -1 : 1);
        });
        for (Eval* eval : siblings) {
            const auto best = std::ranges::find_if(
                siblings, [eval](const Eval* other) { return other != eval && changeBetween(*other, *eval); });
            eval->sibling = best == siblings.end() ? nullptr : *best;
        }
    }
}

/// One that is open both in a snapshot and in its own file stays as the snapshot has it, as its points do.
void dropCopiesOfRetainedEvals(std::vector<Eval>& evals)
{
    const auto keyOf = [](const Eval& eval) {
        const Source& source = eval.subject.source;
        return std::tuple(source.file->diskPath, std::string(fileNameOf(source.file->displayPath)), source.record,
                          eval.text());
    };
    std::set<decltype(keyOf(evals.front()))> retained;
    for (const Eval& eval : evals) {
        if (eval.subject.isRetained()) {
            retained.insert(keyOf(eval));
        }
    }
    std::erase_if(evals,
                  [&](const Eval& eval) { return !eval.subject.isRetained() && retained.contains(keyOf(eval)); });
}

void markSuperseded(std::vector<Eval>& evals)
{
    const auto keyOf = [](const Eval& eval) {
        const Point& subject = eval.subject;
        return std::tuple(eval.task, subject.label(Label::Model), seriesKeyOf(subject, defaultSeriesFields()),
                          subject.label(Label::Topology));
    };
    std::map<decltype(keyOf(evals.front())), std::optional<int>> newest;
    for (const Eval& eval : evals) {
        newest[keyOf(eval)] = std::max(newest[keyOf(eval)], eval.subject.day());
    }
    for (Eval& eval : evals) {
        const auto day = eval.subject.day();
        eval.isSuperseded = !eval.isJoined && day && day < newest[keyOf(eval)];
    }
}

} // namespace

bool mayShare(const Point& one, const Point& other, Label label)
{
    const Symbol left = one.label(label);
    const Symbol right = other.label(label);
    if (left == right || left.empty() || right.empty()) {
        return true;
    }
    if (label == Label::Image) {
        return ImageName::parse(left.text()).isSameAs(ImageName::parse(right.text()));
    }
    const auto isKeyOf = [](const Point& row, Symbol key, Symbol name) {
        return row.source.format->isOfInferencex && (key.text() == canonical::modelOfCheckpoint(name.text()) ||
                                                     isSameModel(row.label(Label::Checkpoint).text(), name.text()));
    };
    return label == Label::Model &&
           (isSameModel(left.text(), right.text()) || isKeyOf(one, left, right) || isKeyOf(other, right, left));
}

bool mayShareTopology(const Point& one, const Point& other)
{
    const auto agree = [](const Role& a, const Role& b) {
        const auto sizeOf = [](std::optional<int> size) { return std::max(size.value_or(1), 1); };
        // The API's evals lack the newer sizes.
        const auto agreeIn = [&](std::optional<int> Role::* size) {
            return !(a.*size) || !(b.*size) || sizeOf(a.*size) == sizeOf(b.*size);
        };
        return !a.tp || !b.tp ||
               (a.tp == b.tp && sizeOf(a.ep) == sizeOf(b.ep) && a.dpAttention == b.dpAttention &&
                std::ranges::all_of(std::array{&Role::pp, &Role::dp, &Role::dcp, &Role::pcp}, agreeIn));
    };
    const Topology& a = one.topology;
    const Topology& b = other.topology;
    return agree(a.decode, b.decode) && (!a.prefill || !b.prefill || agree(*a.prefill, *b.prefill));
}

void describeEvals(std::vector<Eval>& evals, const std::vector<Point>& subjects)
{
    std::map<std::string_view, const Point*> byFolder;
    for (const Point& subject : subjects) {
        byFolder[folderOf(subject.source.file->displayPath)] = &subject;
    }
    for (Eval& eval : evals) {
        const std::string& path = eval.subject.source.file->displayPath;
        const auto found = byFolder.find(folderOf(path));
        if (found == byFolder.end() || eval.subject.labels.has(Label::Hardware)) {
            continue;
        }
        const Point& job = *found->second;
        for (const Label label : allLabels()) {
            if (const auto* fact = job.labels.find(label)) {
                eval.subject.labels.set(label, fact->value, fact->origin);
            }
        }
        // The jobs of one run may end on two days.
        eval.subject.labels.erase(Label::Date);
        eval.subject.topology = job.topology;
        const std::string_view stem = stemOf(path);
        const std::size_t mark = stem.rfind("_conc");
        eval.subject.figures.offer(Metric::Concurrency,
                                   mark == std::string_view::npos ? std::nullopt : parseNumber(stem.substr(mark + 5)),
                                   Origin::fileName());
        eval.subject.figures.offer(Metric::Concurrency, job.figures[Metric::Concurrency], Origin::recorded("conc"));
    }
}

void joinEvals(std::vector<Eval>& evals, std::vector<Point>& points, const std::vector<ResultConfig>& configs)
{
    if (evals.empty()) {
        return;
    }
    dropCopiesOfRetainedEvals(evals);
    std::vector<Served> all = servedOf(points);
    std::map<Symbol, const Point*> models;
    for (const Served& served : all) {
        models.try_emplace(served.first().label(Label::Model), &served.first());
    }
    for (Eval& eval : evals) {
        for (Served* home : homesOf(eval, all)) {
            home->evals.push_back(&eval);
        }
        giveFloor(eval, configs);
        const auto isOfItsModel = [&eval](const auto& each) {
            return mayShare(eval.subject, *each.second, Label::Model);
        };
        eval.isOfOtherModel =
            eval.subject.labels.has(Label::RunUrl) && !models.empty() && std::ranges::none_of(models, isOfItsModel);
    }
    for (Served& served : all) {
        for (Point* point : served.points) {
            point->evals = nearestTo(*point, served.evals);
            point->lacksEval = std::ranges::none_of(point->evals, isScored);
            for (const Eval* eval : point->evals) {
                evals[static_cast<std::size_t>(eval - evals.data())].isJoined = true;
            }
        }
    }
    giveAccuracy(points);
    giveSiblings(evals);
    markSuperseded(evals);
}

} // namespace sweepscope
