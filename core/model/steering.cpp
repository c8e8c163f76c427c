#include "core/model/steering.h"

#include <algorithm>

namespace sweepscope {
namespace {

constexpr int mostRepeats = 100;

Outcome<Search> searchIn(const json::Value& stored)
{
    Search search{metricNamed(stored["load"].text).value_or(Metric::Count),
                  {stored["from"].number().value_or(0), stored["to"].number().value_or(0)},
                  {},
                  stored["repeats"].count().value_or(0)};
    for (const json::Value& text : stored["limits"].children) {
        const auto limit = Limit::parse(text.text);
        if (!limit) {
            return failure(limit.error());
        }
        search.limits.push_back(*limit);
    }
    if ((search.load != Metric::Concurrency && search.load != Metric::RequestRate) || search.range.low <= 0 ||
        search.range.span() <= 0 || search.limits.empty() || !Range{1, mostRepeats}.holds(search.repeats)) {
        return failure(std::string("its search lacks a load, a range, limits or repeats"));
    }
    return search;
}

} // namespace

void Steering::write(json::Writer& writer) const
{
    if (search) {
        writer.beginObject("search");
        writer.text("load", info(search->load).name);
        writer.number("from", search->range.low);
        writer.number("to", search->range.high);
        std::vector<std::string> limits;
        std::ranges::transform(search->limits, std::back_inserter(limits), &Limit::text);
        writer.texts("limits", limits);
        writer.number("repeats", search->repeats);
        writer.end();
    }
    if (repeating) {
        writer.beginObject("repeating");
        writer.number("least", repeating->least);
        writer.number("most", repeating->most);
        writer.number("comparisons", repeating->comparisons);
        writer.end();
    }
}

Outcome<std::shared_ptr<const Steering>> Steering::read(const json::Value& holder)
{
    Steering steering;
    if (holder.has("search")) {
        const auto search = searchIn(holder["search"]);
        if (!search) {
            return failure(search.error());
        }
        steering.search = *search;
    }
    if (holder.has("repeating")) {
        const auto count = [&holder](std::string_view key) { return holder["repeating"][key].count().value_or(0); };
        const Repeating repeating{count("least"), count("most"), count("comparisons")};
        if (repeating.least < 2 || repeating.most < repeating.least || repeating.most > mostRepeats ||
            repeating.comparisons < 1) {
            return failure(std::string("its numbers of repeats are missing or impossible"));
        }
        steering.repeating = repeating;
    }
    return steering ? std::make_shared<const Steering>(std::move(steering)) : nullptr;
}

} // namespace sweepscope
