#pragma once

#include "ui/dialogs/form_dialog.h"
#include "ui/widgets/path_field.h"
#include "ui/workspace/newest_job.h"
#include "ui/workspace/report_source.h"

#include <QTimer>

class QLineEdit;
class QPlainTextEdit;
class QWidget;

namespace sweepscope {

class ErrorTextBox;
class ReportPreview;

/// Share → Export for PR: the folder and the author's words, beside the report as it will be.
class ReportDialog : public FormDialog {
    Q_OBJECT

public:
    ReportDialog(ReportSource source, const QString& folder, QWidget* parent);

    QString folder() const { return m_folder->path(); }
    /// Once it is saved.
    const std::vector<std::string>& redacted() const { return m_redacted; }

private:
    Outcome<void> apply() override;
    QLineEdit* addLine(const QString& label, const QString& hint);

    ReportWishes wishes() const;
    void refresh();

    ReportSource m_source;
    PathField* m_folder;
    QLineEdit* m_title = nullptr;
    QLineEdit* m_linkBase = nullptr;
    QPlainTextEdit* m_claims = nullptr;
    QPlainTextEdit* m_nonClaims = nullptr;
    ErrorTextBox* m_errorText;
    ReportPreview* m_preview;
    NewestJob m_job;
    QTimer m_pause;
    std::vector<std::string> m_redacted;
};

} // namespace sweepscope
