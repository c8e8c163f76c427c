#include "core/analysis/best.h"

#include "core/curves/repeats.h"
#include "core/model/finding.h"
#include "core/support/lists.h"

#include <cmath>
#include <ranges>

namespace sweepscope {
namespace {

std::optional<double> quotientOf(std::optional<double> dividend, std::optional<double> divisor)
{
    return dividend && divisor && *divisor > 0 ? std::optional(*dividend / *divisor) : std::nullopt;
}

/// A reply takes its TTFT, and a TPOT for each further token.
std::optional<double> impliedOutputTokens(const PointList& repeats)
{
    const auto whole = medianOf(repeats, Metric::E2eMean);
    const auto first = medianOf(repeats, Metric::TtftMean);
    const auto gaps = whole && first ? quotientOf(*whole - *first, medianOf(repeats, Metric::TpotMean)) : std::nullopt;
    // With lengths that are far apart, the mean TPOT is no longer that of the mean token.
    const double stated = medianOf(repeats, Metric::Osl).value_or(0);
    return gaps && Range{0.4 * stated, 1.02 * stated}.holds(*gaps + 1) ? std::optional(*gaps + 1) : std::nullopt;
}

Choice choiceOf(PointList repeats, std::optional<double> rate)
{
    Choice choice{std::move(repeats)};
    choice.served = servedRateOf(choice.repeats);
    if (!rate || !choice.served) {
        return choice;
    }
    const double replicas = std::max(std::ceil(*rate / choice.served->value - 1e-9), 1.0);
    choice.replicas = replicas;
    if (const auto gpus = medianOf(choice.repeats, Metric::Gpus)) {
        choice.gpus = replicas * *gpus;
    }
    // The price is the one behind its cost, which a snapshot may have brought.
    const Point& run = *choice.repeats.front();
    for (const auto& [cost, tokens] : {std::pair(Metric::CostPerMtokOutput, Metric::OutputTput),
                                       std::pair(Metric::CostPerMtok, Metric::TotalTput)}) {
        const auto perMillion = run.figures[cost];
        if (const auto perSecond = run.figures[tokens]; perMillion && perSecond) {
            choice.usdPerHour = std::round(replicas * *perMillion * *perSecond * 3600) / 1e6;
        }
    }
    return choice;
}

/// Lower for the better. What is not known comes last at each step.
auto standingOf(const Choice& choice)
{
    const auto least = [&choice](Metric metric) { return medianOf(choice.repeats, metric).value_or(HUGE_VAL); };
    const auto most = [&choice](Metric metric) { return -medianOf(choice.repeats, metric).value_or(-HUGE_VAL); };
    using enum Metric;
    return std::array{choice.usdPerHour.value_or(HUGE_VAL),
                      least(CostPerMtok),
                      least(CostPerMtokOutput),
                      choice.gpus.value_or(HUGE_VAL),
                      most(TotalTputPerGpu),
                      most(OutputTputPerGpu),
                      most(TotalTput),
                      most(OutputTput),
                      most(RequestTput),
                      least(TtftP50)};
}

/// By how many factors it misses the limits; infinite if that is not known.
double shortfallOf(const PointList& repeats, const std::vector<Limit>& limits)
{
    double sum = 0;
    for (const Limit& limit : limits) {
        const auto value = medianOf(repeats, limit.metric);
        if (!value) {
            return HUGE_VAL;
        }
        sum += limit.isMetBy(*value) ? 0 : std::abs(std::log((*value + 1e-9) / (std::abs(limit.bound) + 1e-9)));
    }
    return sum;
}

Ranking rankingOf(const PanelPoints& panel, const std::vector<Limit>& limits, std::optional<double> rate)
{
    Ranking ranking{panel.key};
    std::vector<std::pair<decltype(standingOf({})), Choice>> ranked;
    double leastShortfall = HUGE_VAL;
    for (PointList& repeats : currentConfigurations(panel.points)) {
        const LimitOutcome outcome = judgeLimits(repeats, limits);
        if (outcome == LimitOutcome::Meets) {
            Choice choice = choiceOf(std::move(repeats), rate);
            ranked.emplace_back(standingOf(choice), std::move(choice));
            continue;
        }
        ++(outcome == LimitOutcome::Misses ? ranking.missing : ranking.unknown);
        if (const double shortfall = shortfallOf(repeats, limits); shortfall < leastShortfall) {
            leastShortfall = shortfall;
            ranking.nearest = std::move(repeats);
        }
    }
    std::ranges::stable_sort(ranked, {}, [](const auto& each) { return each.first; });
    std::ranges::move(ranked | std::views::values, std::back_inserter(ranking.choices));
    if (!ranking.choices.empty()) {
        ranking.nearest.clear();
    }
    return ranking;
}

} // namespace

std::optional<ServedRate> servedRateOf(const PointList& repeats)
{
    using enum Metric;
    const auto of = [&repeats](Metric metric) { return medianOf(repeats, metric); };
    const auto ways = std::to_array<std::pair<std::optional<double>, std::string_view>>({
        {of(RequestTput), "as measured"},
        {quotientOf(of(Completed), of(Duration)), "completed / duration_s"},
        {quotientOf(of(OutputTput), of(MeanOutputTokens)), "output_tput / mean_output_tokens"},
        {quotientOf(of(OutputTput), impliedOutputTokens(repeats)),
         "output_tput / (1 + (e2e_mean_ms - ttft_mean_ms) / tpot_mean_ms)"},
        {quotientOf(of(OutputTput), of(Osl)), "output_tput / osl, which is too low if replies were shorter"},
    });
    const auto* way = std::ranges::find_if(ways, [](const auto& each) { return each.first > 0; });
    return way == ways.end() ? std::nullopt : std::optional(ServedRate{way->first.value_or(0), way->second});
}

std::vector<const Finding*> Choice::findings() const
{
    std::vector<const Finding*> all;
    for (const Point* run : repeats) {
        for (const auto* list : {&run->findings, run->join ? &run->join->findings : &run->findings}) {
            std::ranges::for_each(*list, [&all](const Finding* finding) { addOnce(all, finding); });
        }
    }
    std::erase_if(all, [](const Finding* finding) { return finding->waiver || finding->severity == Severity::Note; });
    std::ranges::stable_sort(all, {}, &Finding::rank);
    return all;
}

std::vector<Ranking> rankBest(const PointList& points, const std::vector<Limit>& limits, std::optional<double> rate)
{
    // A direct call or a trace says nothing of what a server would cost.
    PointList served = points;
    std::erase_if(served, [](const Point* point) { return point->bucket != Bucket::Serving || !point->ok(); });
    std::vector<Ranking> rankings;
    for (const PanelPoints& panel : groupIntoPanels(served)) {
        rankings.push_back(rankingOf(panel, limits, rate));
    }
    return rankings;
}

} // namespace sweepscope
