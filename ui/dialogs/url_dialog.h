#pragma once

#include "core/remote/fetch.h"
#include "ui/dialogs/remote_dialog.h"
#include "ui/workspace/remote_job.h"

class QCheckBox;
class QComboBox;
class QLineEdit;
class QSettings;
class QWidget;

namespace sweepscope {

/// File → Open URL: a pull request or a run, or a model of the InferenceX API.
class UrlDialog : public RemoteDialog {
    Q_OBJECT
public:
    UrlDialog(const QString& url, QSettings& settings, QWidget* parent);

    /// Once it is accepted.
    const remote::FetchRequest& request() const { return m_request; }
    QString url() const;

private:
    Outcome<void> apply() override;
    void listModels();
    void enableWhatApplies();

    QLineEdit* m_url;
    QCheckBox* m_follow;
    QCheckBox* m_logs;
    QComboBox* m_models;
    QLineEdit* m_date = nullptr;
    QLineEdit* m_history = nullptr;
    remote::FetchRequest m_request;
    RemoteJob m_job{this};
};

} // namespace sweepscope
