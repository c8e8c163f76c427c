#pragma once

#include "core/publish/pr_report.h"
#include "core/render/plot/presentation.h"

#include <QTextBrowser>

class QTextDocument;
class QUrl;
class QWidget;

namespace sweepscope {

/// A report about as GitHub shows it. It follows no link, and loads nothing but the report's own charts.
class ReportPreview : public QTextBrowser {
    Q_OBJECT

public:
    struct Content {
        std::string markdown;
        std::vector<PrReport::Section> sections;
    };

    explicit ReportPreview(const Annotations& annotations, QWidget* parent = nullptr);

    /// For a worker thread.
    static Content contentOf(const PrReport& report);
    void setContent(Content content);
    QVariant loadResource(int type, const QUrl& name) override;

private:
    Annotations m_annotations;
    Content m_content;
    QTextDocument* m_page = nullptr;
};

} // namespace sweepscope
