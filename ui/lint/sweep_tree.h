#pragma once

#include "core/analysis/dataset.h"
#include "ui/lint/lint_choice.h"
#include "ui/widgets/card.h"

#include <QWidget>

class QCheckBox;
class QLabel;
class QLineEdit;
class QTreeWidget;
class QTreeWidgetItem;

namespace sweepscope {

/// Sweeps, their blocks and findings, and what was not checked, under a search box and filters.
class SweepTree : public Card {
    Q_OBJECT
public:
    SweepTree();

    /// If the row of that key is gone, its block or sweep stands in until it comes back. With no key, the gravest is
    /// chosen.
    void showDataset(const std::shared_ptr<const Dataset>& dataset, const std::vector<std::string>& key);
    std::vector<std::string> chosenKey() const;
    LintChoice current() const;
    /// Chooses the finding, or else the block, lifting any filter that hides it.
    void choose(const Block* block, const Finding* finding);

Q_SIGNALS:
    void currentChanged();
    /// Follows that, where it was not the dataset that changed.
    void userChose();

protected:
    void changeEvent(QEvent* event) override;

private:
    /// What the filters tell apart. The first three are the severities.
    enum class Kind : std::uint8_t { Error, Warning, Note, Waived, Unchecked, Clean };

    struct Row {
        LintChoice choice;
        /// The same after the files are read again: the keys of its parents, and its own.
        QStringList key;
        /// For a row without children.
        Kind kind = Kind::Clean;
        QString searched;
    };

    void rebuild();
    void addSweep(const LintedTree& tree, const Sweep& sweep, const QString& name);
    void addResults();
    void addStrayFiles();
    void addFinding(QTreeWidgetItem* parent, LintChoice choice, const Finding& finding);
    QTreeWidgetItem* addRow(QTreeWidgetItem* parent, const QString& key, const QStringList& texts, Row row);
    Kind summarise(QTreeWidgetItem& item);
    bool applyFilters(QTreeWidgetItem& item, const QStringList& words);
    void filter();
    void restoreChoice();

    std::shared_ptr<const Dataset> m_dataset = std::make_shared<const Dataset>();
    QLineEdit* m_search;
    std::map<Kind, QCheckBox*> m_filters;
    QTreeWidget* m_tree;
    QLabel* m_coverage;
    std::map<const QTreeWidgetItem*, Row> m_rows;
    QStringList m_chosenKey;
};

} // namespace sweepscope
