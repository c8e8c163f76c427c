#pragma once

#include "core/remote/services.h"
#include "ui/dialogs/form_dialog.h"
#include "ui/widgets/path_field.h"

class QCheckBox;
class QLineEdit;
class QSettings;
class QWidget;

namespace sweepscope {

/// A form that ends with where the services are. Those fields are remembered.
class RemoteDialog : public FormDialog {
    Q_OBJECT
public:
    RemoteDialog(const QString& title, const QString& explanation, const QString& action, QSettings& settings,
                 QWidget* parent);

    /// As the fields stand, which it also saves.
    remote::Services services();

protected:
    QLineEdit* addLine(const QString& label, const QString& hint, const QString& text = {});
    QLineEdit* addPath(const QString& label, const QString& hint, PathField::Kind kind);
    void addServiceFields();
    /// Trimmed, and with a leading "~/" as the home folder.
    static std::string textOf(const QLineEdit& edit);

private:
    QSettings& m_settings;
    QLineEdit* m_githubApi = nullptr;
    QLineEdit* m_inferencexApi = nullptr;
    QCheckBox* m_offline = nullptr;
};

} // namespace sweepscope
