#include "ui/compare/side_bar.h"

#include "core/model/assignment.h"
#include "ui/lint/picker_bar.h"
#include "ui/qt_text.h"
#include "ui/theme/theme.h"
#include "ui/widgets/source_list.h"

#include <QComboBox>
#include <QGridLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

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

void choose(QComboBox& box, const std::string& value)
{
    box.setCurrentIndex(std::max(box.findData(QString::fromStdString(value)), 0));
}

} // namespace

SideBar::SideBar(CompareState& state, QWidget* parent)
    : QWidget(parent),
      m_state(state),
      m_base(makeSide("Base")),
      m_candidate(makeSide("Candidate")),
      m_only(makeLine("Filter of both sides", "No filter; such as workload=8k/1k; ttft_p99_ms<2s")),
      m_ignored(makeLine("Fields to ignore", "No field")),
      m_thresholds(makeLine("Threshold", "The noise")),
      m_fault(new QLabel)
{
    m_ignored->setToolTip("Pair points across these fields, such as framework, hardware or topology");
    m_thresholds->setToolTip("Such as 5%, or ttft_p50_ms=20%");
    m_fault->setTextFormat(Qt::RichText);
    m_fault->setWordWrap(true);
    m_fault->setAccessibleName("Fault in the sides");
    QPushButton* swap = makeButton("Swap sides");
    connect(swap, &QPushButton::clicked, this, [this] {
        CompareChoice choice = m_state.choice();
        std::swap(choice.base, choice.candidate);
        choice.isSwapped = choice.base == choice.candidate && !choice.isSwapped;
        m_state.choose(std::move(choice));
    });

    auto* grid = new QGridLayout(this);
    grid->setContentsMargins({});
    grid->setVerticalSpacing(4);
    int row = 0;
    for (const auto& [name, side] : {std::pair("Base", &m_base), std::pair("Candidate", &m_candidate)}) {
        grid->addWidget(new QLabel(name), row, 0);
        grid->addWidget(side->source, row, 1);
        grid->addWidget(side->date, row, 2);
        grid->addWidget(side->filter, row++, 3);
    }
    grid->addWidget(new QLabel("Both"), 0, 4);
    grid->addWidget(m_only, 0, 5, 1, 4);
    grid->addWidget(new QLabel("Ignore"), 1, 4);
    grid->addWidget(m_ignored, 1, 5);
    grid->addWidget(new QLabel("Threshold"), 1, 6);
    grid->addWidget(m_thresholds, 1, 7);
    grid->addWidget(swap, 1, 8);
    grid->addWidget(m_fault, 2, 0, 1, 9);
    for (const auto& [column, stretch] : {std::pair(1, 4), std::pair(3, 3), std::pair(5, 2), std::pair(7, 1)}) {
        grid->setColumnStretch(column, stretch);
    }
    m_fault->hide();
    connect(&state, &CompareState::viewChanged, this, &SideBar::showView);
}

SideBar::SideFields SideBar::makeSide(const QString& name)
{
    const SideFields fields{makePicker(name + " source"), makePicker(name + " date"),
                            makeLine(name + " filter", "No filter; such as arm=base")};
    for (const QComboBox* box : {fields.source, fields.date}) {
        connect(box, &QComboBox::activated, this, &SideBar::submit);
    }
    return fields;
}

QLineEdit* SideBar::makeLine(const QString& name, const QString& hint)
{
    auto* edit = new QLineEdit;
    edit->setAccessibleName(name);
    edit->setPlaceholderText(hint);
    connect(edit, &QLineEdit::editingFinished, this, [this, edit] {
        if (edit->isModified()) {
            submit();
        }
    });
    return edit;
}

void SideBar::showView()
{
    const CompareView& view = *m_state.view();
    showSide(m_base, view.choice.base, view);
    showSide(m_candidate, view.choice.candidate, view);
    showText(*m_only, join(view.choice.only.conditions(), "; "));
    showText(*m_ignored, join(view.choice.ignored, ", "));
    showText(*m_thresholds, join(view.choice.thresholds, ", "));
}

void SideBar::showSide(const SideFields& fields, const SideChoice& side, const CompareView& view)
{
    const std::vector<SourceSummary>& sources = view.dataset->sources;
    fields.source->clear();
    fields.source->addItem(sources.size() == 1 ? plain(sourceName(sources.front().path)) : "All sources", QString());
    for (const SourceSummary& source : sources.size() > 1 ? sources : std::span<const SourceSummary>()) {
        fields.source->addItem(plain(sourceName(source.path)), QString::fromStdString(source.path));
        fields.source->setItemData(fields.source->count() - 1, tooltip(source.path), Qt::ToolTipRole);
    }
    choose(*fields.source, side.source);

    std::set<Symbol, std::greater<>> dates;
    for (const Point* point : view.choice.only.withoutLimits().select(view.dataset->points)) {
        if (point->labels.has(Label::Date) && !dates.contains(point->label(Label::Date)) &&
            (side.source.empty() || isFrom(*point, side.source))) {
            dates.insert(point->label(Label::Date));
        }
    }
    Filter rest = side.filter;
    fields.date->clear();
    fields.date->addItem("Newest runs", QString());
    for (const Symbol date : dates) {
        fields.date->addItem(plain(date.text()), plain(date.text()));
        if (side.filter.wants(Label::Date, date.text()) && side.filter.wanted().at(Label::Date).size() == 1) {
            fields.date->setCurrentIndex(fields.date->count() - 1);
            rest.want(Label::Date, date.text(), false);
        }
    }
    fields.date->setEnabled(!dates.empty());
    showText(*fields.filter, join(rest.conditions(), "; "));
}

void SideBar::submit()
{
    CompareChoice choice{{}, {}, {}, partsOf(*m_ignored, ",; "), partsOf(*m_thresholds, ",;")};
    Outcome<void> read = addAll(choice.only, partsOf(*m_only, ";"), "Both");
    for (const auto& [fields, side] : {std::pair(&m_base, &choice.base), std::pair(&m_candidate, &choice.candidate)}) {
        side->source = fields->source->currentData().toString().toStdString();
        read = read ? addAll(side->filter, partsOf(*fields->filter, ";"), "Filter") : read;
        if (fields->date->currentIndex() > 0) {
            side->filter.want(Label::Date, fields->date->currentData().toString().toStdString(), true);
        }
    }
    read = read ? choice.options().map([](const CompareOptions& /*valid*/) {}) : read;
    m_fault->setVisible(!read);
    if (!read) {
        m_fault->setText("<span style='color:" + Theme::of(palette()).error.name() + "'>" + html(read.error()) +
                         "</span>");
        return;
    }
    for (QLineEdit* edit : findChildren<QLineEdit*>()) {
        edit->setModified(false);
    }
    choice.isSwapped = m_state.choice().isSwapped && choice.base == choice.candidate;
    m_state.choose(std::move(choice));
}

} // namespace sweepscope
