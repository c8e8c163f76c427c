#include "ui/dialogs/review_dialog.h"

#include "core/render/text/comparison_tables.h"
#include "core/review/review_report.h"
#include "ui/chart/report_export.h"
#include "ui/dialogs/message.h"
#include "ui/dialogs/report_preview.h"
#include "ui/qt_text.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/job_status.h"

#include <QAbstractButton>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QMessageBox>
#include <QPushButton>
#include <QScreen>
#include <QSettings>
#include <QWidget>

namespace sweepscope {

ReviewDialog::ReviewDialog(const QString& url, LoadRequest reading, QSettings& settings, QWidget* parent)
    : RemoteDialog(
          "Review Pull Request",
          "Lints the change against its merge base, compares its results with a baseline, and writes the report. "
          "Nothing is posted until you ask for it.",
          "Review", settings, parent),
      m_reading(std::move(reading)),
      m_pull(addLine("&Pull request", "Its URL, or OWNER/NAME#NUMBER", url)),
      m_folder(addPath("&Folder", "For the report; empty to only show it", PathField::Kind::Folder)),
      m_baseline(addPath("&Baseline", "The InferenceX API; or a URL or path", PathField::Kind::FileOrFolder)),
      m_clone(addPath("&Clone", "None: git fetches the commits", PathField::Kind::Folder)),
      m_outcome(new QLabel),
      m_open(makeButton("Open as Comparison")),
      m_post(makeButton("Post as Comment…")),
      m_preview(new ReportPreview({}))
{
    addHeading("Or a change in the clone");
    m_base = addLine("Base &revision", "Such as origin/main");
    m_results = addPath("Re&sults", "A path, or a run's URL", PathField::Kind::FileOrFolder);
    addServiceFields();
    form().addRow(new JobStatus(m_job));
    m_outcome->setAccessibleName("Outcome");
    m_outcome->setTextFormat(Qt::PlainText);
    m_outcome->setWordWrap(true);
    m_outcome->setTextInteractionFlags(Qt::TextSelectableByMouse);
    form().addRow(m_outcome);
    auto* buttons = findChild<QDialogButtonBox*>();
    buttons->button(QDialogButtonBox::Cancel)->setText("Close");
    for (QPushButton* button : {m_open, m_post}) {
        button->setAutoDefault(false);
        buttons->addButton(button, QDialogButtonBox::ActionRole);
    }
    m_preview->setPlaceholderText("The report appears here.");
    addBeside(m_preview);

    connect(m_open, &QPushButton::clicked, this, [this] {
        Q_EMIT openRequested(*m_review, m_request);
        reject();
    });
    connect(m_post, &QPushButton::clicked, this, &ReviewDialog::askToPost);
    connect(&m_job, &RemoteJob::runningChanged, this, &ReviewDialog::enableWhatApplies);
    enableWhatApplies();
    m_pull->setFocus();
    resize(QSize(1440, 900).boundedTo(screen()->availableSize() * 0.95));
}

void ReviewDialog::enableWhatApplies()
{
    const bool isReady = m_review && !m_job.isRunning();
    m_open->setEnabled(isReady && !m_review->results.points.empty());
    m_post->setEnabled(isReady && m_request.pull);
    findChild<QDialogButtonBox*>()->button(QDialogButtonBox::Ok)->setEnabled(!m_job.isRunning());
}

Outcome<ReviewRequest> ReviewDialog::request() const
{
    const auto listOf = [](const QLineEdit& edit) {
        return textOf(edit).empty() ? std::vector<std::string>() : std::vector{textOf(edit)};
    };
    ReviewRequest made;
    made.repository = textOf(*m_clone);
    made.results = listOf(*m_results);
    made.baseline = listOf(*m_baseline);
    made.folder = textOf(*m_folder);
    made.reading.hardwareFiles = m_reading.hardwareFiles;
    made.reading.prices = m_reading.prices;
    made.reading.slo = m_reading.slo;
    made.reading.lint.externalRecipes = m_reading.lint.externalRecipes;
    if (textOf(*m_pull).empty()) {
        made.base = textOf(*m_base);
        return made.base.empty() || made.repository.empty()
                   ? failure(std::string("Name a pull request, or a clone and a base revision."))
                   : Outcome<ReviewRequest>(made);
    }
    made.pull = remote::pullAddressOf(textOf(*m_pull));
    if (!made.pull) {
        return failure(std::string("This is not the URL of a pull request."));
    }
    return made;
}

void ReviewDialog::accept()
{
    const auto applied = apply();
    showFault(applied ? "" : applied.error());
}

Outcome<void> ReviewDialog::apply()
{
    const auto asked = request();
    if (!asked) {
        return failure(asked.error());
    }
    m_outcome->clear();
    m_job.start([this, request = *asked, services = services()](remote::Activity& activity) {
        const auto made = review(request, services, activity);
        auto report = made ? reportOf(**made, request, {}) : failure(Problem{{}, {}, made.error().what()});
        m_job.post([this, request, made, report = std::move(report)] {
            if (report) {
                m_request = request;
                show(*made, *report);
            } else if (made || made.error().kind() != remote::RemoteError::Kind::Cancelled) {
                showFault(made ? describe(report.error()) : capitalised(report.error().message));
            }
        });
    });
    return {};
}

void ReviewDialog::show(std::shared_ptr<const Review> review, const PrReport& report)
{
    m_preview->setContent(ReportPreview::contentOf(report));
    m_review = std::move(review);
    m_comment = report.markdown({std::nullopt}, commentMarker.size());
    std::string outcome = outcomeOf(*m_review).lead;
    if (!m_request.folder.empty()) {
        // Qt Charts draws only on the GUI thread.
        const auto saved = saveReport(report, m_request.folder, {}, {});
        showFault(saved ? "" : describe(saved.error()));
        outcome += saved ? " The report is saved in " + m_request.folder + "." : "";
    }
    m_outcome->setText(plain(outcome));
}

void ReviewDialog::askToPost()
{
    QMessageBox* box = tell(*this,
                            plain("Post this report, without its charts, on " + m_review->url +
                                  "? It replaces your earlier review comment there."),
                            QMessageBox::Yes | QMessageBox::Cancel);
    connect(box->button(QMessageBox::Yes), &QAbstractButton::clicked, this, &ReviewDialog::post);
}

void ReviewDialog::post()
{
    if (!m_request.pull) {
        return;
    }
    m_job.start([this, pull = *m_request.pull, text = m_comment, services = services()](remote::Activity& activity) {
        activity.say("posting the comment");
        m_job.post([this, url = postReview(pull, text, services, activity)] {
            showFault(url ? "" : capitalised(url.error().what()));
            m_outcome->setText(url ? plain("The comment is at " + *url) : QString());
        });
    });
}

} // namespace sweepscope
