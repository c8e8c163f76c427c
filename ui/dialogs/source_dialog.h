#pragma once

#include "core/analysis/dataset.h"
#include "ui/dialogs/form_dialog.h"
#include "ui/workspace/workspace.h"

class QLineEdit;
class QWidget;

namespace sweepscope {

/// Supplies what the files of one source do not record.
class SourceDialog : public FormDialog {
    Q_OBJECT
public:
    SourceDialog(Workspace& workspace, std::string path, QWidget* parent, Field first = Label::Arm);

private:
    Outcome<void> apply() override;

    Workspace& m_workspace;
    std::string m_path;
    std::map<Field, QLineEdit*> m_fields;
};

/// The source's points, but at most `most` of each file, so that a dialog opens at once.
PointList someOfEachFile(const Dataset& dataset, const std::string& source, std::size_t most);

} // namespace sweepscope
