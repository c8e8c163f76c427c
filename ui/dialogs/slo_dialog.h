#pragma once

#include "core/model/slo.h"
#include "ui/dialogs/form_dialog.h"
#include "ui/workspace/workspace.h"

class QLineEdit;
class QWidget;

namespace sweepscope {

/// The limits on each request, from which goodput and attainment follow.
class SloDialog : public FormDialog {
    Q_OBJECT

public:
    SloDialog(Workspace& workspace, QWidget* parent);

protected:
    Outcome<void> apply() override;

private:
    Workspace& m_workspace;
    std::vector<std::pair<std::optional<double> Slo::*, QLineEdit*>> m_fields;
};

} // namespace sweepscope
