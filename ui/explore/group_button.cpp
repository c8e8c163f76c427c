#include "ui/explore/group_button.h"

#include "core/support/lists.h"
#include "ui/qt_text.h"
#include "ui/theme/icons.h"
#include "ui/widgets/controls.h"

#include <QAction>
#include <QMenu>

#include <algorithm>

namespace sweepscope {
namespace {

std::string menuNameOf(Field field)
{
    return field == Field(Attribute::Tags) ? "Tags that tell runs apart"
                                           : capitalised(replaced(heading(field), "_", " "));
}

} // namespace

GroupButton::GroupButton(ExploreState& shown) : m_shown(shown)
{
    setAccessibleName("Group by");
    setIcon(glyphIcon(Glyph::Down));
    setLayoutDirection(Qt::RightToLeft);
    attachMenu(*this, [this](QMenu& menu) { fill(menu); });
    connect(&shown.workspace(), &Workspace::viewChanged, this, [this] {
        const std::vector<Field>& fields = m_shown.options().seriesFields;
        std::vector<std::string> names;
        std::ranges::transform(fields, std::back_inserter(names),
                               [](Field field) { return lowercase(heading(field)); });
        setText(buttonText(fields == defaultSeriesFields() ? "Group by" : shortened("By " + joinAtMost(names, 2), 32)));
    });
}

void GroupButton::fill(QMenu& menu)
{
    const std::vector<Field> current = m_shown.options().seriesFields;
    const bool isDefault = current == defaultSeriesFields();
    const auto addChoice = [&](const std::string& text, bool isOn, const std::vector<Field>& then) {
        QAction* action = menu.addAction(buttonText(text), this, [this, then] { group(then); });
        action->setCheckable(true);
        action->setChecked(isOn);
    };
    menu.setLayoutDirection(Qt::LeftToRight);
    addChoice("Everything that makes a series", isDefault, defaultSeriesFields());
    menu.addSeparator();
    std::vector<Field> offered = m_shown.view()->groupable;
    for (const Field field : isDefault ? std::vector<Field>() : current) {
        addOnce(offered, field);
    }
    // The first choice replaces the default, and later ones add to it.
    for (const Field field : offered) {
        std::vector<Field> then = isDefault ? std::vector<Field>() : current;
        const bool isOn = std::erase(then, field) > 0;
        then.insert(then.end(), isOn ? 0 : 1, field);
        addChoice(menuNameOf(field), isOn, then.empty() ? defaultSeriesFields() : then);
    }
}

void GroupButton::group(const std::vector<Field>& fields)
{
    m_shown.editOptions([&fields](ChartOptions& options) {
        options.seriesFields = fields;
        options.focus.reset();
        // Else a crowded panel would pool the frameworks that were just asked for.
        options.everySeries =
            options.everySeries || (fields != defaultSeriesFields() && isAmong(Field(Label::Framework), fields));
    });
}

} // namespace sweepscope
