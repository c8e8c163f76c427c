#pragma once

#include "core/lint/matrix.h"
#include "ui/widgets/card.h"

#include <QWidget>

class QLabel;
class QPushButton;
class QTreeWidget;
class QTreeWidgetItem;

namespace sweepscope {

/// The consistency matrix of one block, with its tuning folded away.
class MatrixView : public Card {
    Q_OBJECT
public:
    MatrixView();

    void setMatrix(Matrix matrix, std::string title);

Q_SIGNALS:
    void locationChosen(const sweepscope::Location& location);
    void runRequested(const sweepscope::RecipeList& recipes);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void layOutColumns();
    void showHeader();
    void addRow(QTreeWidgetItem* parent, const Matrix::Row& row);
    void followCurrentCell();

    Matrix m_matrix;
    std::string m_title;
    QLabel* m_heading;
    QPushButton* m_copy;
    QTreeWidget* m_table;
    QTreeWidgetItem* m_tuning = nullptr;
    std::map<const QTreeWidgetItem*, const Matrix::Row*> m_rows;
};

} // namespace sweepscope
