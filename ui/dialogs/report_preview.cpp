#include "ui/dialogs/report_preview.h"

#include "ui/chart/image_export.h"
#include "ui/chart/report_export.h"

#include <QImage>
#include <QScrollBar>
#include <QTextDocument>
#include <QTextFrame>
#include <QTextFrameFormat>
#include <QTextTable>
#include <QTextTableFormat>
#include <QUrl>
#include <QWidget>

#include <algorithm>

namespace sweepscope {

ReportPreview::ReportPreview(const Annotations& annotations, QWidget* parent)
    : QTextBrowser(parent), m_annotations(annotations)
{
    setAccessibleName("Preview");
    setOpenLinks(false);
    setMinimumSize(560, 320);

    setPlaceholderText("Writing the report…");
}

ReportPreview::Content ReportPreview::contentOf(const PrReport& report)
{
    ReportLinks links;
    links.isForQt = true;
    return {report.markdown(links), report.sections()};
}

void ReportPreview::setContent(Content content)
{
    m_content = std::move(content);
    const int scrolled = verticalScrollBar()->value();
    // Filled before it is shown: a document on show lays its tables out again for every cell that is added.
    auto* page = new QTextDocument(this);
    page->setDefaultFont(font());
    page->setMarkdown(QString::fromStdString(m_content.markdown));
    page->setDocumentMargin(14);
    for (QTextFrame* frame : page->rootFrame()->childFrames()) {
        if (auto* table = qobject_cast<QTextTable*>(frame)) {
            QTextTableFormat format = table->format();
            format.setCellSpacing(0);
            format.setBorderStyle(QTextFrameFormat::BorderStyle_Solid);
            format.setBorder(0.5);
            format.setBorderBrush(Theme::of(palette()).border);
            format.setCellPadding(3);
            format.setTopMargin(6);
            format.setBottomMargin(6);
            table->setFormat(format);
        }
    }
    setDocument(page);
    delete std::exchange(m_page, page);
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
