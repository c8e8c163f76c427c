#include "ui/dialogs/report_preview.h"

#include "ui/chart/image_export.h"
#include "ui/chart/report_export.h"

#include <QScrollBar>
#include <QTextTable>

namespace sweepscope {

ReportPreview::ReportPreview(const Annotations& annotations, QWidget* parent)
    : QTextBrowser(parent), m_annotations(annotations)
{
    setAccessibleName("Preview");
    setOpenLinks(false);
    setMinimumSize(560, 320);
    document()->setDocumentMargin(14);
    setPlaceholderText("Writing the report…");
}

ReportPreview::Content ReportPreview::contentOf(const PrReport& report)
{
    ReportLinks links;
    links.hasBothThemes = false;
    return {report.markdown(links), report.sections()};
}

void ReportPreview::setContent(Content content)
{
    m_content = std::move(content);
    const int scrolled = verticalScrollBar()->value();
    clear();
    setMarkdown(QString::fromStdString(m_content.markdown));
    for (QTextFrame* frame : document()->rootFrame()->childFrames()) {
        if (auto* table = qobject_cast<QTextTable*>(frame)) {
            QTextTableFormat format = table->format();
            format.setBorderCollapse(true);
            format.setBorder(1);
            format.setBorderBrush(Theme::of(palette()).border);
            format.setCellPadding(3);
            format.setTopMargin(6);
            format.setBottomMargin(6);
            table->setFormat(format);
        }
    }
    verticalScrollBar()->setValue(scrolled);
}

QVariant ReportPreview::loadResource(int /*type*/, const QUrl& name)
{
    for (const PrReport::Section& section : m_content.sections) {
        if (name.toString().toStdString() == section.stem + "-light.png") {
            const int width = std::clamp(viewport()->width() - 48, 480, 980);
            const auto image = toImage(figureOf(section, m_annotations, Theme::of(palette()), width));
            // The document would scale it without smoothing.
            QImage shown =
                image.value_or(QImage()).scaledToWidth(qRound(width * devicePixelRatio()), Qt::SmoothTransformation);
            shown.setDevicePixelRatio(devicePixelRatio());
            return shown;
        }
    }
    return {};
}

} // namespace sweepscope
