#include "ui/dialogs/labels_dialog.h"

#include "core/sources/config_saving.h"
#include "core/support/lists.h"
#include "core/support/text.h"
#include "ui/dialogs/source_dialog.h"
#include "ui/qt_text.h"
#include "ui/widgets/controls.h"

#include <QLineEdit>
#include <QMenu>
#include <QPushButton>
#include <QWidget>
#include <fmt/format.h>

#include <algorithm>

namespace sweepscope {

LabelsDialog::LabelsDialog(Workspace& workspace, const std::string& source, QWidget* parent)
    : FormDialog(plain("Labels from the file names of " + sourceName(source)),
                 "Write a name with each part that tells something replaced by its field, and * for any other text: "
                 "{hardware}_x_{gpus}_*. A pattern with slashes takes in folders. A value that a file records stays.",
                 "Save", parent),
      m_workspace(workspace),
      m_config(configFileFor(source)),
      m_pattern(new QLineEdit),
      m_tally(makeWrappingLabel("Files that fit")),
      m_preview(new TableView("Labels of each file"))
{
    constexpr std::size_t mostFiles = 500;
    const PointList points = someOfEachFile(*workspace.dataset(), source, 1);
    for (std::size_t i = 0; i < points.size(); i += 1 + points.size() / mostFiles) {
        const SourceFile& file = *points[i]->source.file;
        m_files.push_back(file.tree ? file.tree->fullPath(file.path) : file.displayPath);
    }
    QPushButton* insert = makeButton("Insert Field");
    insert->setToolTip("In place of the selected text");
    insert->setFocusPolicy(Qt::TabFocus);
    attachMenu(*insert, [this](QMenu& menu) {
        for (const Field field : std::initializer_list<Field>{
                 Label::Hardware, Metric::Gpus, Label::Model, Label::Framework, Label::Precision, Label::Arm,
                 Attribute::Tp, Metric::Isl, Metric::Osl, Metric::Concurrency}) {
            menu.addAction(plain(heading(field)), this,
                           [this, field] { m_pattern->insert("{" + plain(name(field)) + "}"); });
        }
    });
    m_pattern->setText(m_files.empty() ? "" : plain(stemOf(m_files.front())));
    m_pattern->setAccessibleName("Pattern");
    QWidget* row = inRow({m_pattern, insert});
    row->setFocusProxy(m_pattern);
    addField("&Pattern", row);
    form().addRow(m_tally);
    form().addRow(m_preview);
    connect(m_pattern, &QLineEdit::textChanged, this, &LabelsDialog::preview);
    preview();
    m_pattern->setFocus();
    resize(860, 540);
}

void LabelsDialog::preview()
{
    const auto pattern = LabelPattern::parse(m_pattern->text().toStdString());
    const std::size_t depth = 2 + static_cast<std::size_t>(m_pattern->text().count('/'));
    Table table{{"File"}, {}};
    m_fitting = 0;
    for (const std::string& file : m_files) {
        auto& row = table.rows.emplace_back(1, Cell::of(lastComponents(file, depth)));
        std::vector<Assignment> read = pattern ? pattern->readFrom(file) : std::vector<Assignment>();
        std::ranges::reverse(read);
        for (const Assignment& each : read) {
            addOnce(table.headings, std::string(heading(each.field())));
            row.resize(table.headings.size());
            row.at(static_cast<std::size_t>(std::ranges::find(table.headings, heading(each.field())) -
                                            table.headings.begin())) = Cell::of(each.text());
        }
        m_fitting += read.empty() ? 0U : 1U;
    }
    for (auto& row : table.rows) {
        row.resize(table.headings.size());
    }
    m_preview->setTable(std::move(table));
    const std::string place = m_config.empty() ? "It is kept with the workspace."
                                               : fmt::format("It is saved in {}.", lastComponents(m_config, 2));
    m_tally->setText(pattern
                         ? "<b>" + html(fmt::format("It fits {} of {}.", m_fitting, counted(m_files.size(), "file"))) +
                               "</b> " + html(place)
                         : html(capitalised(pattern.error()) + "."));
}

Outcome<void> LabelsDialog::apply()
{
    const auto pattern = LabelPattern::parse(m_pattern->text().trimmed().toStdString());
    if (!pattern || m_fitting == 0) {
        return failure(pattern ? "The pattern fits no file." : capitalised(pattern.error()) + ".");
    }
    if (m_config.empty()) {
        m_workspace.editSources([&pattern](LoadRequest& request) { request.labelPatterns.push_back(*pattern); });
        return {};
    }
    return saveLabelPattern(m_config, *pattern)
        .map([this] { m_workspace.reloadRecipes(); })
        .map_error([](const Problem& problem) { return describe(problem); });
}

} // namespace sweepscope
