#include "ui/inspector/recipe_pane.h"

#include "core/analysis/recipe_join.h"
#include "ui/qt_text.h"
#include "ui/theme/severity_look.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/plain_tree.h"

#include <QLabel>
#include <QTreeWidgetItem>
#include <QVBoxLayout>

namespace sweepscope {
namespace {

/// A long file name has no spaces to wrap at.
QString wrappable(std::string_view text)
{
    return html(text).replace("_", "_\u200B");
}

QString summaryOf(const RecipeJoin* join, const Dataset& dataset)
{
    if (!join) {
        return dataset.lint.trees.empty() ? "Open the checkout that holds this point's recipe to see it here."
                                          : "No open recipe has this point's model, hardware, framework, precision, "
                                            "lengths, topology and concurrency.";
    }
    if (!join->sweep) {
        return "Not joined, as several recipes fit: " + wrappable(joinAtMost(join->candidates, 4, "; ")) + ".";
    }
    QString text = "<a href='block'>" + wrappable(join->recipe ? join->recipe->name() : "Recipe not checked") +
                   "</a><br>" + wrappable(join->sweep->name + ", " + join->block->name);
    if (join->hasOtherImage) {
        text += "<br><i>The point ran on another image than the sweep names, so the recipe may have changed since.</i>";
    }
    for (std::size_t i = 0; i < join->findings.size(); ++i) {
        text += "<br>" + findingLink(*join->findings[i], i);
    }
    return text;
}

} // namespace

RecipePane::RecipePane(Workspace& workspace)
    : m_workspace(workspace),
      m_summary(makeWrappingLabel("Recipe")),
      m_settings(makeTwoColumnTree("Recipe settings", 1))
{
    m_summary->setTextInteractionFlags(Qt::TextBrowserInteraction);
    m_summary->setAlignment(Qt::AlignTop);
    m_settings->setIndentation(0);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 4, 0, 0);
    layout->addWidget(m_summary);
    layout->addWidget(m_settings, 1);
    connect(m_summary, &QLabel::linkActivated, this, &RecipePane::follow);
}

void RecipePane::setPoint(const Point* point, const Dataset& dataset)
{
    const RecipeJoin* join = m_join = point ? point->join.get() : nullptr;
    const Recipe* recipe = join ? join->recipe : nullptr;
    m_summary->setText(summaryOf(join, dataset));
    m_settings->clear();
    m_settings->setVisible(recipe != nullptr);
    if (!recipe) {
        return;
    }
    for (const auto& [setting, effective] : recipe->settings) {
        const std::string value =
            recipe->known(setting) ? effective.value + (effective.at.isDefault() ? " (default)" : "") : "not resolved";
        auto* item = new QTreeWidgetItem(m_settings, {plain(info(setting).label), plain(value)});
        item->setToolTip(1, tooltip(value) + tooltip(placeOf(effective.at)));
    }
}

void RecipePane::follow(const QString& link)
{
    const RecipeJoin& join = *m_join;
    Q_EMIT m_workspace.findingRequested(join.block, link == "block" ? nullptr : join.findings.at(link.toUInt()));
}

} // namespace sweepscope
