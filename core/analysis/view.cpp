#include "core/analysis/view.h"

namespace sweepscope {

std::vector<Field> ChartOptions::fieldsButFramework() const
{
    std::vector<Field> fields = seriesFields;
    std::erase(fields, Field(Label::Framework));
    return fields;
}

PointList ChartOptions::select(const std::vector<Point>& points) const
{
    PointList chosen = filter.withoutLimits().select(points);
    if (const std::optional<Focus>& only = focus) {
        const std::vector<Field> fields = only->poolsFrameworks ? fieldsButFramework() : seriesFields;
        std::erase_if(chosen, [&fields, &key = only->key](const Point* point) { return !key.holds(*point, fields); });
    }
    return chosen;
}

ChartOptions ChartOptions::withFocusAsFilter(const std::vector<Point>& points) const
{
    if (!focus) {
        return *this;
    }
    const Focus& only = *focus;
    ChartOptions plain = *this;
    plain.focus.reset();
    for (const auto& [field, value] : only.key.values) {
        plain.filter.wantOnly(field, value);
    }
    // A series that has no arm must not take in those that have one.
    const std::vector<Field> fields = only.poolsFrameworks ? fieldsButFramework() : seriesFields;
    for (const Point* point : plain.select(points)) {
        for (const auto& [field, value] : seriesKeyOf(*point, fields).values) {
            if (only.key.value(field).empty()) {
                plain.filter.wantOnly(field, {});
            }
        }
        if (point->bucket != only.key.bucket) {
            plain.filter.wantOnly(Attribute::Bucket, std::string(name(only.key.bucket)));
        }
    }
    return plain;
}

bool CompareChoice::isWithinOne() const
{
    return base.sources == candidate.sources && base.filter == candidate.filter && base.name.empty();
}

void CompareChoice::swapSides()
{
    std::swap(base, candidate);
    isSwapped = isWithinOne() != isSwapped;
}

Outcome<CompareOptions> CompareChoice::options() const
{
    CompareOptions made;
    made.allowsMissing = allowsMissing;
    made.allowsMissingCurves = allowsMissingCurves;
    made.noise = noise;
    for (const Outcome<void>& added :
         {addAll(made.ignored, ignored, "Ignore"), addAll(made.thresholds, thresholds, "Threshold")}) {
        if (!added) {
            return failure(added.error());
        }
    }
    return made;
}

View View::orElse(const View& stored) const
{
    const auto fill = []<class T>(T& own, const T& other, const T& unset = T()) {
        if (own == unset) {
            own = other;
        }
    };
    View view = *this;
    fill(view.options.filter, stored.options.filter);
    fill(view.options.axes.x, stored.options.axes.x);
    fill(view.options.axes.y, stored.options.axes.y);
    fill(view.options.seriesFields, stored.options.seriesFields, defaultSeriesFields());
    fill(view.options.focus, stored.options.focus);
    fill(view.options.rate, stored.options.rate);
    for (const auto flag : {&ChartOptions::everySeries, &ChartOptions::logX, &ChartOptions::logY}) {
        fill(view.options.*flag, stored.options.*flag);
    }
    fill(view.annotations.loadLabels, stored.annotations.loadLabels);
    fill(view.annotations.readOffAt, stored.annotations.readOffAt);
    fill(view.comparison, stored.comparison);
    return view;
}

} // namespace sweepscope
