#pragma once

#include "editor/column_source.h"
#include "kit/controls.h"
#include "kit/field_text.h"

#include <QLineEdit>
#include <QPlainTextEdit>

namespace trainyard {

class CodeEditor;

struct FieldSpec {
    Strings path; // from the top of the file
    Option option;
    FieldForm form = FieldForm::Text;
    bool parameterisable = true;
};

// One value of the pipeline: its name, a control that suits it, its problems and its help. Numbers are typed
// as text, so they keep their spelling and ignore the scroll wheel.
class FieldEditor : public QWidget {
    Q_OBJECT

public:
    FieldEditor(PipelineDocument& document, FieldSpec spec);

    // Makes the controls. For a field in a folded section, that waits until it is shown.
    void build();
    void setVisible(bool visible) override;

    const FieldSpec& spec() const { return m_spec; }
    bool picksColumns() const;
    void setColumns(OfferedColumns offered);
    void setChoices(Strings choices) { m_spec.option.choices = std::move(choices); }
    // Shows the document's value, unless the user is in the middle of typing another.
    void refresh(const QString& problems);
    void commit();
    // Stops the field from editing the document, for when its step is gone.
    void retire() { m_retired = true; }

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    QWidget* makeControl();
    QWidget* makeCodeControl();
    QString typedText() const;
    void showText(const QString& text);
    void showError(const QString& text);
    void toggleParameter();
    void browse();
    void pickColumn();
    void offerColumn(QMenu& menu, const api::PreviewColumn& column);
    void offerFormulas(QMenu& menu, const api::PreviewColumn& column);

    PipelineDocument& m_document;
    FieldSpec m_spec;
    OfferedColumns m_offered;
    QString m_shown;
    QString m_problems;
    bool m_retired = false;
    QTimer m_pause;              // applies the text after a pause in the typing
    QLineEdit* m_line = nullptr; // one of these four is the control
    QPlainTextEdit* m_area = nullptr;
    CodeEditor* m_code = nullptr;
    ComboBox* m_choices = nullptr;
    QToolButton* m_parameter = nullptr;
    QLabel* m_error = nullptr; // null until it is built
};

} // namespace trainyard
