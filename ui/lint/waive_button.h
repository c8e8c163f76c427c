#pragma once

#include "core/analysis/dataset.h"

#include <QPushButton>

class QWidget;

namespace sweepscope {

/// Asks why a finding does not matter, and writes that to .sweepscope.yaml.
class WaiveButton : public QPushButton {
    Q_OBJECT

public:
    explicit WaiveButton(QWidget* parent = nullptr);

    /// It hides unless `finding`, which belongs to the dataset and may be null, still stands.
    void setFinding(std::shared_ptr<const Dataset> dataset, const Finding* finding);

Q_SIGNALS:
    void waived();

private:
    void ask();

    std::shared_ptr<const Dataset> m_dataset;
    const Finding* m_finding = nullptr;
    std::string m_path;
};

} // namespace sweepscope
