#pragma once

#include "editor/canvas.h"
#include "editor/column_source.h"
#include "editor/document_editor.h"
#include "pipeline/python_failure.h"

#include <QTabWidget>

namespace trainyard {

// The pipeline's text, and the code of the step that is selected on the canvas.
class CodePane : public QTabWidget {
    Q_OBJECT

public:
    CodePane(PipelineDocument& document, RunSession& session, LivePreviews& previews, Canvas& canvas);

    // These three also open the pane. It shows the step's code if it has any.
    void open();
    void showProblem(const Problem& problem);
    // For the selected step.
    void showFailure(const PythonFailure& failure);
    // Applies or saves what has been typed.
    void commit();

signals:
    void toggled(bool open);
    void failed(const QString& cause);

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    // A file, or else a value in the pipeline.
    struct StepCode {
        fs::path file;
        Strings path;
        std::string step; // with its groups

        bool operator==(const StepCode&) const = default;
    };

    const Step* selectedStep() const;
    StepCode mainCodeOf(const Step& step) const;
    void followSelection();
    void showStepCode(const StepCode& code);
    void offerColumns();
    void selectStepAtCursor();

    PipelineDocument& m_document;
    RunSession& m_session;
    Canvas& m_canvas;
    LivePreviews& m_previews;
    DocumentEditor* m_text;
    SourceEditor* m_stepEditor = nullptr;
    StepCode m_code;
    std::string m_followed;     // the step whose lines were last scrolled to
    bool m_prefersCode = false; // rather than the pipeline's text
};

} // namespace trainyard
