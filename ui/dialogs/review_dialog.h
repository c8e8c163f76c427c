#pragma once

#include "core/publish/pr_report.h"
#include "core/review/reviewing.h"
#include "ui/dialogs/remote_dialog.h"
#include "ui/workspace/remote_job.h"

class QLabel;
class QLineEdit;
class QPushButton;
class QSettings;
class QWidget;

namespace sweepscope {

class ReportPreview;

/// File → Review Pull Request: what to review, beside the report. It stays open, for another try or a comment.
class ReviewDialog : public RemoteDialog {
    Q_OBJECT
public:
    /// `reading` says how results are read.
    ReviewDialog(const QString& url, LoadRequest reading, QSettings& settings, QWidget* parent);

    void accept() override;

Q_SIGNALS:
    void openRequested(const Review& review, const ReviewRequest& request);

private:
    Outcome<void> apply() override;
    Outcome<ReviewRequest> request() const;
    void show(std::shared_ptr<const Review> review, const PrReport& report);
    void askToPost();
    void post();
    void enableWhatApplies();

    LoadRequest m_reading;
    QLineEdit* m_pull;
    QLineEdit* m_folder;
    QLineEdit* m_baseline;
    QLineEdit* m_clone;
    QLineEdit* m_base = nullptr;
    QLineEdit* m_results = nullptr;
    QLabel* m_outcome;
    QPushButton* m_open;
    QPushButton* m_post;
    ReportPreview* m_preview;

    ReviewRequest m_request;
    /// What the preview points into.
    std::shared_ptr<const Review> m_review;
    std::string m_comment;
    RemoteJob m_job{this};
};

} // namespace sweepscope
