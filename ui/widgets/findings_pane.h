#pragma once

#include "core/analysis/dataset.h"

#include <QSplitter>

class QTextBrowser;
class QTreeWidget;

namespace sweepscope {

/// The findings and what was not checked, with the chosen one explained beside them.
class FindingsPane : public QSplitter {
    Q_OBJECT
public:
    explicit FindingsPane(QWidget* parent = nullptr);

    void setDataset(std::shared_ptr<const Dataset> dataset);

protected:
    void changeEvent(QEvent* event) override;

private:
    void rebuild();
    void explainCurrent();

    std::shared_ptr<const Dataset> m_dataset = std::make_shared<const Dataset>();
    QTreeWidget* m_list;
    QTextBrowser* m_details;
};

} // namespace sweepscope
