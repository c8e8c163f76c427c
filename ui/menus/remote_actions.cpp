#include "ui/menus/remote_actions.h"

#include "core/analysis/compare/sides.h"
#include "core/review/review_report.h"
#include "core/support/lists.h"
#include "ui/dialogs/message.h"
#include "ui/dialogs/review_dialog.h"
#include "ui/dialogs/url_dialog.h"
#include "ui/widgets/job_status.h"

#include <QDialog>
#include <QMainWindow>
#include <QMessageBox>
#include <QSettings>
#include <QStatusBar>

#include <algorithm>

namespace sweepscope {

namespace {

/// Its results are what is open, and its baseline is the other side of their comparison.
WorkspaceState workspaceOf(const Review& review, const ReviewRequest& request, const PlanDraft& plan)
{
    const auto pathsOf = [](const Dataset& dataset) {
        std::vector<std::string> paths;
        std::ranges::transform(dataset.sources, std::back_inserter(paths), &SourceSummary::path);
        return paths;
    };
    WorkspaceState state{request.reading,
                         review.recipesOfResults,
                         ReviewNotes{outcomeOf(review), signOffTable(review), commandOf(review, request)},
                         {PageId::Compare},
                         plan};
    state.sources.paths = pathsOf(review.results);
    if (const std::optional<Comparison>& comparison = review.comparison) {
        CompareChoice& choice = state.view.comparison.emplace(settledChoiceOf(*comparison, {}));
        choice.base = {pathsOf(review.baseline), {}, review.recipesOfBaseline,
                       comparison->base.name,    {}, membersOf(comparison->base)};
        choice.candidate = {pathsOf(review.results),    {}, review.recipesOfResults,
                            comparison->candidate.name, {}, membersOf(comparison->candidate)};
    }
    return state;
}

} // namespace

RemoteActions::RemoteActions(Workspace& workspace, WorkspaceKeeper& keeper, QSettings& settings, QMainWindow& window)
    : QObject(&window), m_workspace(workspace), m_keeper(keeper), m_settings(settings), m_window(window)
{
}

void RemoteActions::askForUrl(const QString& url)
{
    auto* dialog = new UrlDialog(url.isEmpty() ? m_lastUrl : url, m_settings, &m_window);
    connect(dialog, &QDialog::accepted, this, [this, dialog] {
        m_lastUrl = dialog->url();
        startFetch(dialog->request(), dialog->services());
    });
    dialog->open();
}

void RemoteActions::askToReview()
{
    const bool isPull = remote::pullAddressOf(m_lastUrl.toStdString()).has_value();
    auto* dialog = new ReviewDialog(isPull ? m_lastUrl : QString(), m_workspace.request(), m_settings, &m_window);
    connect(dialog, &ReviewDialog::openRequested, this, [this](const Review& review, const ReviewRequest& request) {
        m_keeper.putAside();
        m_workspace.restore(workspaceOf(review, request, m_workspace.state().plan));
    });
    dialog->open();
}

void RemoteActions::startFetch(const remote::FetchRequest& request, const remote::Services& services)
{
    const std::string folder = request.folder;
    if (!m_busy.insert(folder).second) {
        m_window.statusBar()->showMessage("This is being fetched already", 4000);
        return;
    }
    auto* job = new RemoteJob(this);
    auto* status = new JobStatus(*job);
    m_window.statusBar()->insertPermanentWidget(1, status);
    connect(job, &RemoteJob::runningChanged, this, [this, job, status, folder] {
        if (!job->isRunning()) {
            m_busy.erase(folder);
            status->deleteLater();
            job->deleteLater();
        }
    });
    // From then on the folder is watched like any other, and closing it ends the following.
    const auto open = [this, job, folder] {
        Q_EMIT folderFetched(QString::fromStdString(folder));
        connect(&m_workspace, &Workspace::datasetChanged, job, [this, job, folder] {
            if (!isAmong(folder, m_workspace.request().paths)) {
                job->cancel();
            }
        });
    };
    job->start([this, job, open, request, services](remote::Activity& activity) {
        bool isOpen = false;
        auto fetched = remote::fetch(request, services, activity, [&](const remote::Fetched& /*soFar*/) {
            if (!std::exchange(isOpen, true)) {
                job->post(open);
            }
        });
        job->post([this, fetched = std::move(fetched)] { tellOfEnd(fetched); });
    });
}

void RemoteActions::tellOfEnd(const tl::expected<remote::Fetched, remote::RemoteError>& fetched)
{
    if (fetched && !fetched->problems.empty()) {
        showMessage(m_window, QMessageBox::Warning, "Not all could be downloaded",
                    plain(capitalised(fetched->problems.front().message) + "."));
    } else if (!fetched && fetched.error().kind() != remote::RemoteError::Kind::Cancelled) {
        showMessage(m_window, QMessageBox::Warning, "The URL was not opened",
                    plain(capitalised(fetched.error().what()) + "."));
    }
}

} // namespace sweepscope
