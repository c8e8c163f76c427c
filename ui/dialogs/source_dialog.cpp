#include "ui/dialogs/source_dialog.h"

#include "core/support/lists.h"
#include "ui/qt_text.h"

#include <QLineEdit>
#include <QWidget>

#include <algorithm>
#include <set>

namespace sweepscope {
namespace {

/// What the source's points have now.
std::string presentValues(const PointList& points, Field field)
{
    std::set<std::string> values;
    for (const Point* point : points) {
        const Origin* origin = originOf(*point, field);
        const std::string_view mark = origin != nullptr && origin->isInferred() ? " (inferred)" : "";
        values.insert(origin ? textOf(*point, field).append(mark) : "not recorded");
    }
    std::vector<std::string> sorted(values.begin(), values.end());
    std::ranges::sort(sorted, naturalLess);
    return joinAtMost(sorted, 3);
}

} // namespace

SourceDialog::SourceDialog(Workspace& workspace, std::string path, QWidget* parent, Field first)
    : FormDialog(plain("Describe " + sourceName(path)),
                 "What you enter fills gaps and corrects what was inferred. A value that a file records stays.",
                 "Apply", parent),
      m_workspace(workspace),
      m_path(std::move(path))
{
    const std::initializer_list<Field> fields{Label::Arm,       Label::Hardware,    Metric::Gpus, Label::Model,
                                              Label::Framework, Label::Precision,   Label::Spec,  Metric::Isl,
                                              Metric::Osl,      Metric::Concurrency};
    const PointList points = someOfEachFile(*workspace.dataset(), m_path, 1000);
    for (const Field field : fields) {
        auto* edit = m_fields[field] = new QLineEdit;
        edit->setPlaceholderText(plain(presentValues(points, field)));
        addField(field == Field(Label::Arm) ? "Label" : plain(heading(field)), edit);
    }
    for (const Assignment& assignment : workspace.request().assignments) {
        if (assignment.scope() == m_path && m_fields.contains(assignment.field())) {
            m_fields[assignment.field()]->setText(QString::fromStdString(assignment.text()));
        }
    }
    m_fields.at(first)->setFocus();
    resize(520, 470);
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
    m_workspace.editSources([&](LoadRequest& request) {
        std::erase_if(request.assignments, [this](const Assignment& each) { return each.scope() == m_path; });
        moveAll(assignments, request.assignments);
    });
    return {};
}

PointList someOfEachFile(const Dataset& dataset, const std::string& source, std::size_t most)
{
    std::map<const SourceFile*, std::size_t> room;
    PointList points;
    for (const Point& point : dataset.points) {
        const auto [left, isNew] = room.try_emplace(point.source.file.get());
        if (isNew && isFrom(point, source)) {
            left->second = most;
        }
        if (left->second > 0) {
            --left->second;
            points.push_back(&point);
        }
    }
    return points;
}

} // namespace sweepscope
