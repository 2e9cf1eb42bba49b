#pragma once

#include "editor/canvas.h"
#include "editor/draft.h"
#include "editor/inspector.h"
#include "editor/problem_list.h"
#include "graph/breadcrumbs.h"
#include "runs/step_panel.h"

namespace trainyard {

class CodePane;

// One open pipeline: palette, canvas, inspector and dock around its document.
class EditorTab : public QWidget {
    Q_OBJECT

public:
    EditorTab(EngineLink& engine, const fs::path& file, const std::string& savedText,
              const std::string& draftId = {});
    ~EditorTab() override;

    PipelineDocument& document() { return m_document; }
    RunSession& session() { return m_session; }
    Draft& draft() { return m_draft; }
    Canvas& canvas() { return *m_canvas; }
    Inspector& inspector() { return *m_inspector; }
    StepPanel& panel() { return *m_panel; }
    Banner& banner() { return *m_banner; }
    void showPalette(bool wanted) { m_palette->setVisible(wanted && !m_document.pipeline().translated); }

    void run(const std::string& until = {}, bool force = false);
    void runWithParameters();
    bool canRetry();
    void retry();
    // These return whether the pipeline is now saved.
    bool save();
    bool saveAs();
    void exportPicture(const QString& extension);
    void showNextProblem();
    void focusNextPane();
    void toggleCode();

signals:
    void stateChanged();
    void modelWanted(const QString& reference);

private:
    QWidget* makeToolbar();
    void connectParts();
    void go(const GroupPath& groupPath, const std::string& selected);
    // Goes into the groups around a step with a name such as each[2]/train, and returns its id.
    std::string goTo(const std::string& name);
    void presentSession();
    void presentRun();
    void runEnded();
    void connectCodePane();
    // Opens the line at which the selected step failed, if it is known.
    void showFailure();
    // Shows what the action throws in the banner, and returns whether it got through.
    bool attempt(const std::function<void()>& action);
    QString askForFile(const QString& title, const QString& filter, const QString& extension);

    PipelineDocument m_document;
    Draft m_draft;
    RunSession m_session;
    LivePreviews m_previews{m_document, m_session};
    Canvas* m_canvas;
    Inspector* m_inspector;
    StepPanel* m_panel;
    Breadcrumbs* m_breadcrumbs;
    CodePane* m_code;
    QWidget* m_palette;
    ProblemList* m_problems = new ProblemList;
    Banner* m_banner = new Banner;
    QLabel* m_runState = makeLabel({}, "muted");
    QPushButton* m_overrides = nullptr;
    QPushButton* m_model = nullptr;
    QPushButton* m_retry = nullptr;
    QPushButton* m_resume = nullptr;
    QPushButton* m_cancel = nullptr;
    QPushButton* m_run = nullptr;
    std::string m_reportedRun;
};

} // namespace trainyard
