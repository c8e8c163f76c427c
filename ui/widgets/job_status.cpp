#include "ui/widgets/job_status.h"

#include "ui/qt_text.h"

#include <QHBoxLayout>
#include <QLabel>
#include <QProgressBar>
#include <QTimer>
#include <QToolButton>

namespace sweepscope {

JobStatus::JobStatus(RemoteJob& job, QWidget* parent) : QWidget(parent)
{
    auto* step = new QLabel;
    step->setTextFormat(Qt::PlainText);
    step->setAccessibleName("Step");
    auto* bar = new QProgressBar;
    bar->setAccessibleName("Download progress");
    bar->setFixedSize(110, fontMetrics().height() + 2);
    auto* cancel = new QToolButton;
    cancel->setText("Cancel");
    cancel->setAccessibleName("Cancel fetching");
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(step, 1);
    layout->addWidget(bar);
    layout->addWidget(cancel);
    hide();

    // Polled, so that a worker never floods the event loop.
    auto* timer = new QTimer(this);
    timer->setInterval(50);
    connect(timer, &QTimer::timeout, &job, [this, &job, step, bar] {
        const std::string text = capitalised(job.activity().step());
        step->setText(fontMetrics().elidedText(plain(text) + "…", Qt::ElideMiddle, 300));
        step->setToolTip(tooltip(text));
        bar->setValue(static_cast<int>(100 * job.activity().fraction()));
        bar->setVisible(text.starts_with("Downloading"));
    });
    connect(cancel, &QToolButton::clicked, &job, &RemoteJob::cancel);
    connect(&job, &RemoteJob::runningChanged, this, [this, &job, step, bar, timer] {
        step->clear();
        bar->hide();
        setVisible(job.isRunning());
        if (job.isRunning()) {
            timer->start();
        } else {
            timer->stop();
        }
    });
}

} // namespace sweepscope
