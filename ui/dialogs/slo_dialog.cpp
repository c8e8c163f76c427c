#include "ui/dialogs/slo_dialog.h"

#include "core/model/limit.h"
#include "ui/qt_text.h"

#include <QLineEdit>
#include <QWidget>

namespace sweepscope {

SloDialog::SloDialog(Workspace& workspace, QWidget* parent)
    : FormDialog("Goodput",
                 "A request is good if it meets all of these limits, in milliseconds. Goodput and SLO attainment can "
                 "then be axes and limits.",
                 "Apply", parent),
      m_workspace(workspace)
{
    for (const auto& [label, member] :
         {std::pair("&TTFT", &Slo::ttft), std::pair("T&POT", &Slo::tpot), std::pair("&End-to-end", &Slo::e2e)}) {
        const auto value = workspace.request().slo.*member;
        auto* field = new QLineEdit(value ? plain(exact(*value)) : "");
        field->setPlaceholderText("any");
        addField(label, field);
        m_fields.emplace_back(member, field);
    }
}

Outcome<void> SloDialog::apply()
{
    Slo slo;
    for (const auto& [member, field] : m_fields) {
        const std::string typed = field->text().trimmed().toStdString();
        slo.*member = valueIn(typed, Metric::TtftMean);
        if (!typed.empty() && (slo.*member).value_or(0) <= 0) {
            return failure("'" + typed + "' should be a time above 0, such as 500 or 2 s");
        }
    }
    m_workspace.editSources([&slo](LoadRequest& request) { request.slo = slo; });
    return {};
}

} // namespace sweepscope
