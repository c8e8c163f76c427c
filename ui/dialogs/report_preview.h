#pragma once

#include "core/plot/presentation.h"
#include "core/publish/pr_report.h"

#include <QTextBrowser>

namespace sweepscope {

/// A report about as GitHub shows it. It follows no link, and loads nothing but the report's own charts.
class ReportPreview : public QTextBrowser {
    Q_OBJECT

public:
    explicit ReportPreview(const Annotations& annotations, QWidget* parent = nullptr);

    void setReport(std::shared_ptr<const PrReport> report);
    QVariant loadResource(int type, const QUrl& name) override;

private:
    Annotations m_annotations;
    std::shared_ptr<const PrReport> m_report;
};

} // namespace sweepscope
