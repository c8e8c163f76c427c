#include "ui/frame/load_status.h"

#include <QHBoxLayout>
#include <QLabel>
#include <QProgressBar>
#include <QTimer>
#include <QToolButton>

namespace sweepscope {

LoadStatus::LoadStatus(Workspace& workspace, QWidget* parent) : QWidget(parent)
{
    auto* bar = new QProgressBar;
    bar->setAccessibleName("Loading progress");
    bar->setFixedSize(180, fontMetrics().height() + 2);
    auto* cancel = new QToolButton;
    cancel->setText("Cancel");
    cancel->setAccessibleName("Cancel loading");
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(new QLabel("Loading…"));
    layout->addWidget(bar);
    layout->addWidget(cancel);
    hide();

    // Polled, so that a worker never floods the event loop.
    auto* timer = new QTimer(this);
    timer->setInterval(50);
    connect(timer, &QTimer::timeout, this,
            [&workspace, bar] { bar->setValue(static_cast<int>(100 * workspace.loader().progress())); });
    connect(cancel, &QToolButton::clicked, &workspace, &Workspace::cancel);
    connect(&workspace.loader(), &SourceLoader::loadingChanged, this, [this, &workspace, bar, timer] {
        bar->setValue(0);
        setVisible(workspace.loader().isLoading());
        if (workspace.loader().isLoading()) {
            timer->start();
        } else {
            timer->stop();
        }
    });
}

} // namespace sweepscope
