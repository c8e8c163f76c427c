#include "ui/dialogs/source_dialog.h"

#include "ui/qt_text.h"
#include "ui/widgets/source_list.h"

#include <QLineEdit>

#include <set>

namespace sweepscope {
namespace {

/// What the source's points have now.
std::string presentValues(const Dataset& dataset, const std::string& path, Field field)
{
    std::set<std::string> values;
    for (const Point& point : dataset.points) {
        if (isFrom(point, path)) {
            const Origin* origin = originOf(point, field);
            values.insert(origin ? textOf(point, field) + (origin->isInferred() ? " (inferred)" : "") : "not recorded");
        }
    }
    std::vector<std::string> sorted(values.begin(), values.end());
    std::ranges::sort(sorted, naturalLess);
    return joinAtMost(sorted, 3);
}

} // namespace

SourceDialog::SourceDialog(Workspace& workspace, std::string path, QWidget* parent)
    : FormDialog(plain("Describe " + sourceName(path)),
                 "What you enter fills gaps and corrects what was inferred. A value that a file records stays.",
                 "Apply", parent),
      m_workspace(workspace),
      m_path(std::move(path))
{
    const std::initializer_list<Field> fields{Label::Arm,       Label::Hardware,    Metric::Gpus, Label::Model,
                                              Label::Framework, Label::Precision,   Label::Spec,  Metric::Isl,
                                              Metric::Osl,      Metric::Concurrency};
    for (const Field field : fields) {
        auto* edit = m_fields[field] = new QLineEdit;
        edit->setPlaceholderText(plain(presentValues(*workspace.dataset(), m_path, field)));
        addField(field == Field(Label::Arm) ? "Label" : plain(heading(field)), edit);
    }
    for (const Assignment& assignment : workspace.request().assignments) {
        if (assignment.scope() == m_path && m_fields.contains(assignment.field())) {
            m_fields[assignment.field()]->setText(QString::fromStdString(assignment.text()));
        }
    }
    m_fields[Label::Arm]->setFocus();
    resize(520, 440);
}

Outcome<void> SourceDialog::apply()
{
    std::vector<Assignment> assignments;
    std::ranges::copy_if(
        m_workspace.request().assignments, std::back_inserter(assignments),
        [this](const Assignment& each) { return each.scope() == m_path && !m_fields.contains(each.field()); });
    for (const auto& [field, edit] : m_fields) {
        if (const QString text = edit->text().trimmed(); !text.isEmpty()) {
            const auto assignment = Assignment::of(m_path, field, text.toStdString());
            if (!assignment) {
                edit->setFocus();
                return failure(assignment.error());
            }
            assignments.push_back(*assignment);
        }
    }
    m_workspace.describe(m_path, assignments);
    return {};
}

} // namespace sweepscope
