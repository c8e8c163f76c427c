#include "ui/runs/plan_form.h"

#include "ui/qt_text.h"

#include <QGridLayout>
#include <QLabel>
#include <QLineEdit>

#include <array>

namespace sweepscope {
namespace {

struct Row {
    const char* label;
    PlanField field;
    /// What holds if it is left empty, or an example.
    const char* hint;
    bool isWide = false;
};

constexpr auto list = PlanField::Shape::List;
constexpr auto rows = std::to_array<Row>({
    {"Name", {{}, "name"}, ""},
    {"Model", {{}, "model"}, "simulated-model"},
    {"Server command", {{}, "serve"}, "The simulated engine, unless the plan has an endpoint", true},
    {"Input lengths", {"workload", "isl", list}, "such as 128, 1k"},
    {"Output lengths", {"workload", "osl", list}, "such as 64"},
    {"Concurrency", {{}, "conc", list}, "such as 1, 4, 8"},
    {"Rates", {{}, "rate", list}, "a closed loop"},
    {"Requests", {{}, "requests"}, "4x, and at least 32"},
    {"Repeats", {{}, "repeats"}, "1; in a search, 2"},
    {"Repeats at most", {{}, "max-repeats"}, "no more"},
});

} // namespace

PlanForm::PlanForm(QWidget* parent) : QWidget(parent)
{
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins({});
    int cell = 0;
    for (const Row& row : rows) {
        auto* edit = new QLineEdit;
        edit->setAccessibleName(row.label);
        edit->setPlaceholderText(row.hint);
        grid->addWidget(new QLabel(row.label), cell / 2, cell % 2 * 2);
        grid->addWidget(edit, cell / 2, cell % 2 * 2 + 1, 1, row.isWide ? 3 : 1);
        cell += row.isWide ? 2 : 1;
        connect(edit, &QLineEdit::textEdited, this,
                [this, field = row.field](const QString& value) { Q_EMIT edited(field, value); });
        m_fields.emplace_back(row.field, edit);
    }
}

void PlanForm::showPlan(const std::string& text)
{
    for (const auto& [field, edit] : m_fields) {
        const auto value = fieldOf(text, field);
        edit->setEnabled(value.has_value());
        if (value) {
            edit->setText(plain(*value));
            edit->setCursorPosition(0);
        }
    }
}

} // namespace sweepscope
