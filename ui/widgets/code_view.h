#pragma once

#include "core/recipes/recipe.h"

#include <QPlainTextEdit>

#include <map>

class QObject;
class QSyntaxHighlighter;
class QWidget;

namespace sweepscope {

/// Text in colour, read-only at first: YAML or shell with line numbers, or a unified diff.
class CodeView : public QPlainTextEdit {
    Q_OBJECT
public:
    enum class Language : std::uint8_t { Recipe, Diff };

    CodeView(Language language, const QString& accessibleName);

    /// Tints a line, from 1, underlines its characters from `start` up to `end`, and brings it to the middle.
    void mark(int line, int start, int end, const QColor& colour);

    /// Underlines whole lines, from 1, and leaves the cursor and the view where they are.
    void underline(const std::map<int, QColor>& lines);

protected:
    void resizeEvent(QResizeEvent* event) override;
    void changeEvent(QEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void placeGutter();
    void paintGutter();

    QSyntaxHighlighter* m_highlighter;
    /// Null for a diff.
    QWidget* m_gutter = nullptr;
};

} // namespace sweepscope
