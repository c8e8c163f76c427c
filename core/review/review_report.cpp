#include "core/review/review_report.h"

#include "core/analysis/compare/sides.h"
#include "core/analysis/recipe_join.h"
#include "core/publish/local_paths.h"
#include "core/remote/github_types.h"
#include "core/render/text/comparison_digest.h"
#include "core/render/text/comparison_report.h"
#include "core/render/text/comparison_tables.h"
#include "core/render/text/document.h"
#include "core/render/text/lint_report.h"
#include "core/support/lists.h"
#include "core/support/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace sweepscope {
namespace {

using remote::shortCommit;
using Scope = ReviewFinding::Scope;
using State = SignOffFact::State;

constexpr std::array stateNames{"holds", "fails", "not-checked", "open"};
constexpr std::array kindNames{"mechanical", "partial", "human"};
constexpr std::array scopeNames{"recipes", "recipes-that-ran", "results", "between", "older", "baseline"};
constexpr std::array scopeWords{"", "in the recipes that ran", "results", "against the baseline", "", "baseline"};

std::string_view outcomeName(const Review& review)
{
    if (review.fails()) {
        return "fails";
    }
    return review.problems.empty() && !review.hasGaps() ? "passes" : "incomplete";
}

Prose::List findingsOf(const Review& review, bool areNew)
{
    Prose::List list;
    for (const ReviewFinding& each : review.findings) {
        if (each.isNew() == areNew) {
            list.items.push_back(paragraphOf(each.finding, scopeWords.at(static_cast<std::size_t>(each.scope))));
        }
    }
    return list;
}

Prose::Links editsOf(const Review& review)
{
    constexpr std::size_t most = 10;
    Prose::Links links{"The lines to look at are", {}};
    for (const ReviewFinding& each : review.findings) {
        if (each.scope == Scope::Recipes && !review.filesUrl.empty() && links.targets.size() < most) {
            const std::string path = pathInRepository(each.finding, 0);
            const int line = each.finding.locations.front().position.line;
            addOnce(links.targets, {fmt::format("{}:{}", fileNameOf(path), line),
                                    fmt::format("{}#L{}", urlText(review.filesUrl + path), line)});
        }
    }
    return links;
}

Prose::Tasks signOffTasks(const Review& review)
{
    Prose::Tasks tasks;
    for (const SignOffFact& fact : review.signOff) {
        const std::string lead = fmt::format("{}{}{}{}: {}.", fact.number, fact.number.empty() ? "" : ". ", fact.claim,
                                             fact.weight == SignOffFact::Weight::Advisory ? " (advisory)" : "",
                                             replaced(stateNames.at(static_cast<std::size_t>(fact.state)), "-", " "));
        tasks.items.push_back({fact.state == State::Holds, {fact.detail, lead}});
    }
    return tasks;
}

std::size_t resultsOn(const SweepBlock& block, const Review& review)
{
    return static_cast<std::size_t>(std::ranges::count_if(review.points, [&block](const Point* point) {
        return point->ok() && point->join && point->join->block != nullptr &&
               point->join->sweep->name == block.sweep->name && point->join->block->name == block.block->name;
    }));
}

Table changesTable(const Review& review)
{
    Table table{{"Sweep", "Workload", "Results"}, {}};
    for (const SweepBlock& each : review.changed) {
        const std::size_t count = resultsOn(each, review);
        table.rows.push_back({Cell::of(each.sweep->name), Cell::of(each.block->name),
                              Cell::of(count > 0 ? counted(count, "point") : "none")});
    }
    return table;
}

/// What was left unchecked in the sweeps that changed.
std::vector<Unchecked> uncheckedOf(const Review& review)
{
    std::vector<Unchecked> all = review.headRecipes ? review.headRecipes->unchecked : std::vector<Unchecked>();
    std::erase_if(all, [&review](const Unchecked& each) {
        return std::ranges::none_of(review.changed,
                                    [&each](const SweepBlock& block) { return block.sweep->name == each.sweep; });
    });
    return all;
}

Prose::List remarksOf(const Review& review)
{
    Prose::List list;
    for (const Problem& problem : review.problems) {
        list.items.push_back({describe(problem), "Not read:"});
    }
    for (const std::string& note : review.notes) {
        list.items.push_back({note});
    }
    LintReport unchecked;
    unchecked.unchecked = uncheckedOf(review);
    for (const std::string& line : uncheckedLines(unchecked)) {
        list.items.push_back({line + "."});
    }
    return list;
}

Prose::Links sourcesOf(const Review& review)
{
    Prose::Links links{"See", {}};
    if (!review.url.empty()) {
        links.targets.emplace_back("the pull request", urlText(review.url));
    }
    const auto isWeb = [](const std::string& url) { return url.starts_with("https://") || url.starts_with("http://"); };
    if (const FetchedRun* run = review.run(); run != nullptr && isWeb(run->url)) {
        links.targets.emplace_back("its run", urlText(run->url));
    }
    constexpr std::size_t most = 12;
    for (const Point* point : review.points) {
        const std::string& url = point->label(Label::RunUrl).text();
        if (!point->ok() && isWeb(url) && links.targets.size() < most) {
            addOnce(links.targets, {fmt::format("failed job {}", fileNameOf(url)), urlText(url)});
        }
    }
    return links;
}

std::vector<ReportPart> partsOf(const Review& review)
{
    return {{{}, outcomeOf(review)},
            {{}, sourcesOf(review)},
            {{}, remarksOf(review)},
            {"New findings", findingsOf(review, true)},
            {{}, editsOf(review)},
            {"Sign-off", signOffTasks(review)},
            {"Changed curves", changesTable(review)},
            {"Findings that are not new", findingsOf(review, false), true}};
}

void writeText(std::string_view key, const std::string& value, json::Writer& writer)
{
    if (!value.empty()) {
        writer.text(key, value);
    }
}

void writeLists(const Review& review, json::Writer& writer)
{
    writer.beginArray("findings");
    for (const ReviewFinding& each : review.findings) {
        writer.beginObject();
        writeFindingMembers(each.finding, writer);
        writer.text("scope", scopeNames.at(static_cast<std::size_t>(each.scope)));
        writer.literal("new", each.isNew() ? "true" : "false");
        writer.end();
    }
    writer.end();
    writer.beginArray("sign_off");
    for (const SignOffFact& fact : review.signOff) {
        writer.beginObject();
        writer.text("id", fact.id);
        writer.text("state", stateNames.at(static_cast<std::size_t>(fact.state)));
        writer.text("claim", fact.claim);
        writer.text("detail", fact.detail);
        writeText("number", std::string(fact.number), writer);
        writer.text("kind", kindNames.at(static_cast<std::size_t>(fact.kind)));
        writer.literal("advisory", fact.weight == SignOffFact::Weight::Advisory ? "true" : "false");
        writer.texts("evidence", fact.evidence);
        writer.end();
    }
    writer.end();
    writer.beginArray("changed");
    for (const SweepBlock& each : review.changed) {
        writer.beginObject();
        writer.text("sweep", each.sweep->name);
        writer.text("block", each.block->name);
        writer.count("results", resultsOn(each, review));
        writer.end();
    }
    writer.end();
}

std::string asJson(const Review& review)
{
    json::Writer writer = beginDocument();
    writer.text("outcome", outcomeName(review));
    writer.text("summary", outcomeOf(review).lead + " " + outcomeOf(review).text);
    writeText("url", review.url, writer);
    writeText("merge_base", review.mergeBase, writer);
    writeText("head", review.head, writer);
    std::vector<std::string> notes = review.notes;
    for (const FetchManifest& fetch : review.results.fetches) {
        notes.insert(notes.end(), fetch.caveats.begin(), fetch.caveats.end());
    }
    if (const FetchedRun* run = review.run()) {
        writeFetchedRun(*run, writer);
    }
    writer.texts("notes", notes);
    writeLists(review, writer);
    writeUnchecked(uncheckedOf(review), writer);
    if (review.comparison) {
        writer.beginObject("comparison");
        writeComparisonMembers(*review.comparison, writer);
        writer.end();
    }
    return finishDocument(writer, review.problems);
}

LintReport newFindingsOf(const Review& review)
{
    LintReport report;
    report.trees = review.headRecipes.value_or(LintReport()).trees;
    report.base = shortCommit(review.mergeBase);
    report.checkedRuns = review.points.size();
    for (const ReviewFinding& each : review.findings) {
        if (each.isNew()) {
            report.findings.push_back(each.finding);
        } else {
            ++report.olderFindings;
        }
    }
    return report;
}

} // namespace

Prose::Paragraph outcomeOf(const Review& review)
{
    std::vector<std::string> faults;
    if (review.newErrors() > 0) {
        faults.push_back(counted(review.newErrors(), "new error"));
    }
    if (review.hasRegression()) {
        faults.emplace_back("a regression");
    }
    if (review.lacksEvidence()) {
        faults.emplace_back("a changed curve without a result or an eval");
    }
    std::vector<std::string> sentences;
    sentences.push_back(review.headRecipes ? fmt::format("The recipes of {} are linted against the merge base {}.",
                                                         review.head.empty() ? review.name : shortCommit(review.head),
                                                         shortCommit(review.mergeBase))
                                           : "The recipes are not linted.");
    if (review.points.empty()) {
        sentences.emplace_back("No results are checked.");
    } else {
        sentences.push_back(
            fmt::format("{} checked{}.", counted(review.points.size(), "result is", "results are"),
                        review.comparison ? " and compared with " + review.baselineName : ", but not compared"));
    }
    if (const auto count = std::ranges::count(review.signOff, State::Fails, &SignOffFact::state); count > 0) {
        sentences.push_back(counted(static_cast<std::size_t>(count), "sign-off fact fails.", "sign-off facts fail."));
    }
    const bool isJudged = review.comparison && (review.comparison->verdict == Verdict::WithinNoise ||
                                                review.comparison->verdict == Verdict::Improved);
    std::string lead = isJudged ? "No new error, and no regression." : "No new error.";
    if (!faults.empty() || !review.problems.empty()) {
        lead = faults.empty() ? "Incomplete: not all could be read." : fmt::format("Fails: {}.", listed(faults));
    } else if (review.comparison && review.hasGaps()) {
        lead = fmt::format("Incomplete: {}.", join(review.comparison->gaps, "; "));
    }
    return {join(sentences, " "), lead};
}

Result<PrReport> reportOf(const Review& review, const ReviewRequest& request, ReportSubject subject,
                          const std::vector<std::string>& more)
{
    ReviewFrame frame{partsOf(review), review.points, {}};
    std::ranges::transform(review.findings, std::back_inserter(frame.findings), &ReviewFinding::finding);
    subject.review = &frame;
    subject.dataset = &review.results;
    subject.comparison = review.comparison ? &*review.comparison : nullptr;
    if (subject.title.empty()) {
        subject.title = fmt::format("Review of {}{}{}", review.name, review.title.empty() ? "" : ": ", review.title);
        const bool hasMoved =
            review.comparison &&
            isAmong(review.comparison->verdict, std::array{Verdict::Regressed, Verdict::Mixed, Verdict::Improved});
        subject.title += hasMoved ? fmt::format(" ({})", uncapitalised(titleOf(*review.comparison))) : "";
    }
    subject.command = commandOf(review, request);
    subject.command.insert(subject.command.end(), more.begin(), more.end());
    subject.command.insert(subject.command.end(), {"-o", "review"});
    return PrReport::of(subject);
}

std::string summaryOf(const Review& review, OutputFormat format)
{
    if (format == OutputFormat::Json) {
        return asJson(review);
    }
    if (format != OutputFormat::Text) {
        return lintReport(newFindingsOf(review), review.problems, format);
    }
    Prose prose;
    for (ReportPart& part : partsOf(review)) {
        if (!part.heading.empty()) {
            prose.addUnder(2, part.heading, std::move(part.block));
        } else if (!std::holds_alternative<Prose::Links>(part.block)) {
            prose.add(std::move(part.block));
        }
    }
    if (review.comparison) {
        prose.addUnder(2, "Against the baseline", verdictOf(*review.comparison));
    }
    return prose.text();
}

std::vector<std::string> commandOf(const Review& review, const ReviewRequest& request)
{
    std::vector<std::string> words{"sweepscope", "review"};
    const auto add = [&words](const char* option, const std::vector<std::string>& values) {
        for (const std::string& value : values) {
            if (!value.empty()) {
                words.insert(words.end(), {option, value});
            }
        }
    };
    const auto namesOf = [](std::vector<std::string> sources) {
        for (std::string& each : sources) {
            const auto address = remote::isAddress(each) ? remote::parseAddress(each) : failure(each);
            if (!address) {
                each = sideNames(each, each).first;
            } else if (contains(each, "://")) {
                each = describe(*address);
            }
        }
        return sources;
    };
    if (request.pull) {
        words.push_back(review.url);
    } else {
        add("--repo", {"."});
        add("--base", {review.mergeBase});
        add("--rev", {review.head});
    }
    add("--results", namesOf(request.results));
    add("--baseline", namesOf(request.baseline));
    add("--baseline-date", {request.baselineDate});
    add("--artifact", request.artifacts);
    add("--where", request.filter.conditions());
    for (const Assignment& each : request.reading.assignments) {
        const std::string scope = each.scope().empty() ? "" : namesOf({each.scope()}).front() + ":";
        add("--set", {fmt::format("{}{}={}", scope, name(each.field()), each.text())});
    }
    return words;
}

Table signOffTable(const Review& review)
{
    constexpr std::array tones{Tone::Good, Tone::Bad, Tone::Doubtful, Tone::Plain};
    Table table{{"No.", "State", "Fact", "Evidence"}, {}};
    for (const SignOffFact& fact : review.signOff) {
        const auto state = static_cast<std::size_t>(fact.state);
        table.rows.push_back({Cell::of(fact.number),
                              {replaced(stateNames.at(state), "-", " "), {}, false, tones.at(state)},
                              Cell::of(fmt::format("{}{}", fact.claim,
                                                   fact.weight == SignOffFact::Weight::Advisory ? " (advisory)" : "")),
                              Cell::of(fact.detail)});
    }
    table.dropEmptyColumns();
    return table;
}

} // namespace sweepscope
