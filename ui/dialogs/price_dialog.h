#pragma once

#include "core/model/hardware_table.h"
#include "ui/dialogs/form_dialog.h"
#include "ui/workspace/workspace.h"

class QComboBox;
class QLineEdit;
class QSettings;
class QWidget;

namespace sweepscope {

/// What was last chosen there.
Prices storedPrices(const QSettings& settings);

/// Whether the open hardware is owned or rented, and the user's own price for each.
class PriceDialog : public FormDialog {
    Q_OBJECT

public:
    PriceDialog(Workspace& workspace, QSettings& settings, QWidget* parent);

protected:
    Outcome<void> apply() override;

private:
    void showListedPrices();

    Workspace& m_workspace;
    QSettings& m_settings;
    QComboBox* m_basis;
    std::map<std::string, QLineEdit*> m_fields;
};

} // namespace sweepscope
