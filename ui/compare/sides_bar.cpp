#include "ui/compare/sides_bar.h"

#include "ui/qt_text.h"
#include "ui/theme/icons.h"
#include "ui/widgets/card.h"
#include "ui/widgets/controls.h"

#include <QCheckBox>
#include <QComboBox>
#include <QGridLayout>
#include <QHBoxLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QToolButton>
#include <QVBoxLayout>

#include <algorithm>
#include <span>

namespace sweepscope {
namespace {

std::vector<std::string> partsOf(const QLineEdit& edit, std::string_view separators)
{
    const std::string text = edit.text().toStdString();
    std::vector<std::string> parts;
    for (const std::string_view part : split(text, separators)) {
        if (!trimmed(part).empty()) {
            parts.emplace_back(trimmed(part));
        }
    }
    return parts;
}

/// What is being typed stays, though a live folder may bring a new view at any time.
void showText(QLineEdit& edit, const std::string& text)
{
    if (!edit.isModified()) {
        edit.setText(plain(text));
        edit.setCursorPosition(0);
    }
}

} // namespace

SidesBar::SidesBar(Workspace& workspace)
    : m_workspace(workspace),
      m_base(makeSide("Base")),
      m_candidate(makeSide("Candidate")),
      m_ignored(watched(new QLineEdit, "Fields to ignore", "Such as framework, hardware or topology")),
      m_thresholds(watched(new QLineEdit, "Threshold", "The noise; or such as 5%, or ttft_p50_ms=20%")),
      m_allowsMissing(new QCheckBox("Judge only what both sides have")),
      m_more(makeButton("Options")),
      m_fault(makeWrappingLabel("Fault in the sides"))
{
    QToolButton* swap = makeIconButton(Glyph::Compare, "Swap sides");
    connect(swap, &QToolButton::clicked, this, [this] {
        CompareChoice choice = sidesChosenIn(m_workspace);
        choice.swapSides();
        m_workspace.editView([&choice](WindowView& view) { view.comparison = choice; });
    });
    auto* row = new QHBoxLayout;
    for (QWidget* part :
         std::initializer_list<QWidget*>{makeCaption("Base"), m_base.source, m_base.date, swap,
                                         makeCaption("Candidate"), m_candidate.source, m_candidate.date, m_more}) {
        row->addWidget(part, part == m_base.source || part == m_candidate.source ? 1 : 0);
    }
    QWidget* options = makeOptions();
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addLayout(row);
    column->addWidget(options);
    column->addWidget(m_fault);
    options->hide();
    m_fault->hide();
    m_more->setCheckable(true);
    connect(m_more, &QPushButton::toggled, options, &QWidget::setVisible);
}

QWidget* SidesBar::makeOptions()
{
    m_allowsMissing->setAccessibleName(m_allowsMissing->text());
    connect(m_allowsMissing, &QCheckBox::clicked, this, &SidesBar::submit);
    auto* grid = new QGridLayout;
    grid->setVerticalSpacing(gridUnit / 2);
    int cell = 0;
    for (const auto& [label, field] :
         std::initializer_list<std::pair<const char*, QWidget*>>{{"Base filter", m_base.filter},
                                                                 {"Candidate filter", m_candidate.filter},
                                                                 {"Base recipes", m_base.recipes},
                                                                 {"Candidate recipes", m_candidate.recipes},
                                                                 {"Pair across", m_ignored},
                                                                 {"Threshold", m_thresholds}}) {
        grid->addWidget(new QLabel(label), cell / 2, cell % 2 * 2);
        grid->addWidget(field, cell / 2, cell % 2 * 2 + 1);
        ++cell;
    }
    grid->addWidget(m_allowsMissing, cell / 2, 1, 1, 3);
    auto* card = new Card;
    card->column().addLayout(grid);
    return card;
}

SidesBar::SideFields SidesBar::makeSide(const QString& name)
{
    const SideFields fields{makePicker(name + " source"), makePicker(name + " date"),
                            watched(new QLineEdit, name + " filter", "Such as arm=base"), new PathField({}, {})};
    fields.recipes->findChild<QPushButton*>()->setAccessibleName("Browse for " + name + " recipes");
    watched(&fields.recipes->line(), name + " recipes", "Those that are open; or FOLDER@REVISION");
    for (const QComboBox* box : {fields.source, fields.date}) {
        connect(box, &QComboBox::activated, this, &SidesBar::submit);
    }
    return fields;
}

QLineEdit* SidesBar::watched(QLineEdit* edit, const QString& name, const QString& hint)
{
    edit->setAccessibleName(name);
    edit->setPlaceholderText(hint);
    connect(edit, &QLineEdit::editingFinished, this, [this, edit] {
        if (edit->isModified()) {
            submit();
        }
    });
    return edit;
}

void SidesBar::showView(const CompareView& view)
{
    const CompareChoice& choice = view.choice;
    showSide(m_base, choice.base, view.dates[0], *view.dataset);
    showSide(m_candidate, choice.candidate, view.dates[1], *view.dataset);
    showText(*m_ignored, join(choice.ignored, ", "));
    showText(*m_thresholds, join(choice.thresholds, ", "));
    m_allowsMissing->setChecked(choice.allowsMissing);
    const auto inUse = std::ranges::count_if(findChildren<QLineEdit*>(),
                                             [](const QLineEdit* edit) { return !edit->text().isEmpty(); }) +
                       (choice.allowsMissing ? 1 : 0);
    m_more->setText(inUse > 0 ? QString("Options (%1)").arg(inUse) : "Options");
}

void SidesBar::showSide(const SideFields& fields, const SideChoice& side, const std::vector<std::string>& dates,
                        const Dataset& dataset)
{
    QComboBox& sources = *fields.source;
    sources.clear();
    if (side.isSettled()) {
        // It has no data, and so leaves the side as it is.
        sources.addItem(plain(side.name));
    }
    sources.addItem(dataset.sources.size() == 1 ? plain(sourceName(dataset.sources.front().path)) : "All sources", "");
    for (const SourceSummary& source :
         dataset.sources.size() > 1 ? dataset.sources : std::span<const SourceSummary>()) {
        if (source.points + source.evals > 0) {
            sources.addItem(plain(sourceName(source.path)), QString::fromStdString(source.path));
            sources.setItemData(sources.count() - 1, tooltip(source.path), Qt::ToolTipRole);
        }
    }
    sources.setCurrentIndex(side.isSettled() || side.sources.empty()
                                ? 0
                                : std::max(sources.findData(QString::fromStdString(side.sources.front())), 0));

    Filter rest = side.filter;
    fields.date->clear();
    fields.date->addItem("Newest runs");
    for (const std::string& date : dates) {
        fields.date->addItem(plain(date));
        if (side.filter.wants(Label::Date, date) && side.filter.wanted().at(Label::Date).size() == 1) {
            fields.date->setCurrentIndex(fields.date->count() - 1);
            rest.want(Label::Date, date, false);
        }
    }
    fields.date->setVisible(dates.size() > 1 || fields.date->currentIndex() > 0);
    showText(*fields.filter, join(rest.conditions(), "; "));
    showText(fields.recipes->line(), side.recipes);
}

Outcome<void> SidesBar::readSide(const SideFields& fields, SideChoice& side)
{
    side.recipes = fields.recipes->path().toStdString();
    if (const QVariant source = fields.source->currentData(); source.isValid()) {
        side = {source.toString().isEmpty() ? std::vector<std::string>() : std::vector{source.toString().toStdString()},
                {},
                side.isSettled() ? "" : side.recipes};
    }
    side.filter = {};
    if (fields.date->currentIndex() > 0) {
        side.filter.want(Label::Date, fields.date->currentText().toStdString(), true);
    }
    return addAll(side.filter, partsOf(*fields.filter, ";"), "Filter");
}

void SidesBar::submit()
{
    const CompareChoice before = sidesChosenIn(m_workspace);
    CompareChoice choice = before;
    choice.ignored = partsOf(*m_ignored, ",; ");
    choice.thresholds = partsOf(*m_thresholds, ",;");
    choice.allowsMissing = m_allowsMissing->isChecked();
    const auto read =
        readSide(m_base, choice.base).and_then([&] { return readSide(m_candidate, choice.candidate); }).and_then([&] {
            return choice.options();
        });
    m_fault->setVisible(!read);
    if (!read) {
        m_fault->setText(inColour(html(read.error()), Theme::of(palette()).error));
        return;
    }
    for (QLineEdit* edit : findChildren<QLineEdit*>()) {
        edit->setModified(false);
    }
    choice.isSwapped = before.isSwapped && choice.isWithinOne();
    if (choice.base.isSettled() != before.base.isSettled() ||
        choice.candidate.isSettled() != before.candidate.isSettled()) {
        choice.noise.reset();
        choice.allowsMissingCurves = false;
    }
    m_workspace.editView([&choice](WindowView& view) { view.comparison = choice; });
}

} // namespace sweepscope
