#pragma once

#include "contract/logs.h"
#include "graph/run_watch.h"
#include "kit/controls.h"
#include "runs/log_lines.h"

#include <QLineEdit>
#include <QStackedWidget>

namespace trainyard {

// One process's log, which follows while the step runs. It fetches only while it is visible.
class LogView : public QStackedWidget {
    Q_OBJECT

public:
    // With `choosesStep` it offers all the run's steps; otherwise its owner sets one, or a group of them.
    explicit LogView(RunWatch& run, bool choosesStep = false);

    void setStep(const std::string& step);
    void showProcess(const std::string& step, int attempt, int rank);
    // Goes to the line that the rank was at, in the attempt that was running then.
    void showMoment(const std::string& step, int rank, double time);

protected:
    void showEvent(QShowEvent*) override { refresh(); }
    void keyPressEvent(QKeyEvent* event) override;

private:
    struct Place {
        std::string run;
        std::string step;
        int attempt = 0; // 0 for the latest
        int rank = -1;   // -1 for the one that failed, or else the first

        bool operator==(const Place&) const = default;
    };

    void moveTo(const Place& place);
    void refresh();
    void offerSteps();
    void fetch();
    void present(const std::vector<api::Attempt>& attempts, const api::LogPage& page);
    void search(int direction);
    void copy(qint64 first, qint64 count);

    RunWatch& m_run;
    bool m_choosesStep;
    std::string m_scope; // the step that the owner has set
    Place m_wanted;
    Place m_shown;
    std::optional<double> m_moment;
    LatestCall m_searchCall{m_run.engine()};
    EmptyState* m_empty = new EmptyState;
    QLabel* m_summary = makeLabel({}, "muted");
    ComboBox* m_steps = new ComboBox;
    ComboBox* m_logs = new ComboBox;
    QLineEdit* m_search = makeSearchField(tr("Search the log"));
    QLabel* m_matches = makeLabel({}, "muted");
    LogLines* m_lines = new LogLines;
    QPushButton* m_follow = makeButton(tr("Follow"), [this] { m_lines->follow(); });
    QTimer m_poll;
    QTimer m_typing;
    Refresher m_pages{[this] { fetch(); }};
};

} // namespace trainyard
