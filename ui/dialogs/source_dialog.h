#pragma once

#include "ui/dialogs/form_dialog.h"
#include "ui/state/workspace.h"

class QLineEdit;

namespace sweepscope {

/// Supplies what the files of one source do not record.
class SourceDialog : public FormDialog {
    Q_OBJECT
public:
    SourceDialog(Workspace& workspace, std::string path, QWidget* parent);

private:
    Outcome<void> apply() override;

    Workspace& m_workspace;
    std::string m_path;
    std::map<Field, QLineEdit*> m_fields;
};

} // namespace sweepscope
