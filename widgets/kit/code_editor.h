#pragma once

#include <Qsci/qsciscintilla.h>

namespace trainyard {

// An editor for code, in the colours of the theme.
class CodeEditor : public QsciScintilla {
    Q_OBJECT

public:
    enum class Language : std::uint8_t { Python, Sql, Yaml };

    explicit CodeEditor(Language language, QWidget* parent = nullptr);

    // For a field in a form: no line numbers, long lines wrap, and Tab moves the focus.
    void setCompact(bool compact);
    // The names that are offered while typing. In SQL, one that needs quotes is inserted with them.
    void setCompletions(QStringList names) { m_completions = std::move(names); }
    // Underlines each occurrence of the word. An empty one clears the marks.
    void markWrong(const QString& word);
    // Lines count from 1.
    void goToLine(int line);

signals:
    void editingFinished();

protected:
    void focusOutEvent(QFocusEvent* event) override;
    bool focusNextPrevChild(bool next) override;

private:
    void applyTheme();
    void fitMargin();
    QString wordBeingTyped() const;
    void offerCompletions();
    void complete(const QString& name);

    Language m_language;
    bool m_compact = false;
    QStringList m_completions;
};

} // namespace trainyard
