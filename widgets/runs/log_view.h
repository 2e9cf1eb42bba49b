#pragma once

#include "common/controls.h"
#include "runs/run_watch.h"

#include <QPlainTextEdit>
#include <QStackedWidget>

namespace trainyard {

// The end of one step's log, which follows while the step runs. It fetches only while it is visible.
class LogView : public QStackedWidget {
    Q_OBJECT

public:
    explicit LogView(RunWatch& run);
    void setStep(const std::string& step);

protected:
    void showEvent(QShowEvent*) override { refresh(); }

private:
    struct Excerpt {
        Json attempts;
        QPoint choice; // attempt, rank
        std::string text;
    };

    void refresh();
    void fetch();
    void present(const Excerpt& excerpt);

    RunWatch& m_run;
    std::string m_step;
    std::optional<QPoint> m_chosen;
    EmptyState* m_empty = new EmptyState;
    QLabel* m_summary = makeParagraph({}, "muted");
    ComboBox* m_logs = new ComboBox;
    QPlainTextEdit* m_text = new QPlainTextEdit;
    Refresher m_excerpts{[this] { fetch(); }};
};

} // namespace trainyard
