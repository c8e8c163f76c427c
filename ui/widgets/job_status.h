#pragma once

#include "ui/workspace/remote_job.h"

#include <QWidget>

namespace sweepscope {

/// While a job runs: its step, its progress, and Cancel.
class JobStatus : public QWidget {
public:
    explicit JobStatus(RemoteJob& job, QWidget* parent = nullptr);
};

} // namespace sweepscope
