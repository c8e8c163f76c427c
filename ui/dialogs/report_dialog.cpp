#include "ui/dialogs/report_dialog.h"

#include "ui/chart/report_export.h"
#include "ui/dialogs/error_text_box.h"
#include "ui/dialogs/report_preview.h"
#include "ui/qt_text.h"

#include <QComboBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QProgressDialog>
#include <QScreen>
#include <QWidget>

namespace sweepscope {

ReportDialog::ReportDialog(ReportSource source, const QString& folder, QWidget* parent)
    : FormDialog(
          "Export for PR",
          QString(
              "Writes report.md of the %1 page, with light and dark charts and CSV files. It holds no local path, and "
              "replaces an earlier report in the folder.")
              .arg(source.comparison ? "Compare" : "Explore"),
          "Export", parent),
      m_source(std::move(source)),
      m_folder(new PathField("Folder", {})),
      m_errorText(new ErrorTextBox(Disclosure().errorText)),
      m_preview(new ReportPreview(m_source.call.view.annotations))
{
    m_folder->line().setText(folder);
    addField("&Folder", m_folder);
    m_title = addLine("&Title", "What is compared or plotted");
    m_linkBase = addLine("&Link base", "Where the folder will be; else links are relative");
    m_claims = addLines("&Claims", "What it shows, one on each line", {});
    m_nonClaims = addLines("N&on-claims", "What it must not be taken to show", {});
    addField("&Error text", m_errorText);
    addBeside(m_preview);

    m_pause.setSingleShot(true);
    m_pause.setInterval(400);
    connect(&m_pause, &QTimer::timeout, this, &ReportDialog::refresh);
    for (QPlainTextEdit* edit : {m_claims, m_nonClaims}) {
        edit->setMaximumHeight(QWIDGETSIZE_MAX);
        connect(edit, &QPlainTextEdit::textChanged, &m_pause, qOverload<>(&QTimer::start));
    }
    connect(m_errorText, &QComboBox::currentIndexChanged, this, &ReportDialog::refresh);
    resize(QSize(1400, 860).boundedTo(screen()->availableSize() * 0.95));
    refresh();
}

QLineEdit* ReportDialog::addLine(const QString& label, const QString& hint)
{
    auto* edit = new QLineEdit;
    edit->setPlaceholderText(hint);
    connect(edit, &QLineEdit::textChanged, &m_pause, qOverload<>(&QTimer::start));
    addField(label, edit);
    return edit;
}

ReportWishes ReportDialog::wishes() const
{
    return {m_title->text().trimmed().toStdString(),
            m_linkBase->text().trimmed().toStdString(),
            {{}, linesOf(*m_claims), linesOf(*m_nonClaims)},
            {m_errorText->chosen()}};
}

void ReportDialog::refresh()
{
    m_job.start([source = m_source, asked = wishes()] { return source.report(asked).map(ReportPreview::contentOf); },
                [this](auto report) {
                    if (report) {
                        m_preview->setContent(std::move(*report));
                    } else {
                        m_preview->setPlainText(plain(describe(report.error())));
                    }
                });
}

Outcome<void> ReportDialog::apply()
{
    if (folder().isEmpty()) {
        return failure(std::string("Name a folder for the report."));
    }
    const auto report = m_source.report(wishes());
    if (!report) {
        return failure(describe(report.error()));
    }
    // Qt Charts draws only on the GUI thread.
    QProgressDialog progress("Drawing the charts…", "Cancel", 0, static_cast<int>(report->sections().size()), this);
    progress.setWindowModality(Qt::WindowModal);
    progress.setMinimumDuration(500);
    const auto saved = saveReport(*report, folder().toStdString(), ReportLinks::under(wishes().linkBase),
                                  m_source.call.view.annotations, {}, [&progress](int done) {
                                      progress.setValue(done);
                                      return !progress.wasCanceled();
                                  });
    m_redacted = report->redacted();
    return saved.map_error([](const Problem& problem) { return describe(problem); });
}

} // namespace sweepscope
