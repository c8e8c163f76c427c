#pragma once

#include "ui/dialogs/form_dialog.h"
#include "ui/tables/table_view.h"
#include "ui/workspace/workspace.h"

class QLabel;
class QLineEdit;
class QWidget;

namespace sweepscope {

/// Reads labels from the names of one source's files, by a pattern that is tried on them as it is typed.
class LabelsDialog : public FormDialog {
    Q_OBJECT

public:
    LabelsDialog(Workspace& workspace, const std::string& source, QWidget* parent);

private:
    Outcome<void> apply() override;
    void preview();

    Workspace& m_workspace;
    /// Where the pattern is saved; empty for a source that is not on disk.
    std::string m_config;
    std::vector<std::string> m_files;
    std::size_t m_fitting = 0;
    QLineEdit* m_pattern;
    QLabel* m_tally;
    TableView* m_preview;
};

} // namespace sweepscope
