#pragma once

#include "core/analysis/dataset.h"
#include "core/lint/fix/fix.h"
#include "ui/workspace/newest_job.h"

#include <QWidget>

class QComboBox;
class QLabel;
class QPushButton;

namespace sweepscope {

class CodeView;

/// Each way to fix a mixed-* finding as a diff, to copy or apply.
class FixView : public QWidget {
    Q_OBJECT
public:
    explicit FixView(QWidget* parent = nullptr);

    /// `finding` belongs to `dataset`, or is null.
    void setFinding(std::shared_ptr<const Dataset> dataset, const Finding* finding);

Q_SIGNALS:
    void applied();

protected:
    void showEvent(QShowEvent* event) override;

private:
    void findFixes();
    void showCurrent();
    void confirm();

    std::shared_ptr<const Dataset> m_dataset;
    const Finding* m_finding = nullptr;
    /// Each fix is tried out by linting again, so they are only looked for once the tab shows.
    bool m_isStale = false;
    NewestJob m_job;
    std::vector<Fix> m_fixes;
    std::vector<FileChange> m_changes;
    QComboBox* m_ways;
    QPushButton* m_copy;
    QPushButton* m_apply;
    QLabel* m_remark;
    CodeView* m_diff;
};

} // namespace sweepscope
