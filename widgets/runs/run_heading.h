#pragma once

#include "graph/run_watch.h"
#include "kit/controls.h"

namespace trainyard {

// pipelineWanted() names the pipeline that a run ran by this and the run's id, in place of a file.
constexpr QLatin1String kPipelineOfRun("trainyard-run:");

// A run's name, state, totals and alerts, and what can be done with it. Its RunWatch must fetch details.
class RunHeading : public QWidget {
    Q_OBJECT

public:
    explicit RunHeading(RunWatch& run);

signals:
    void runStarted(const std::string& id);
    void pipelineWanted(const QString& file);
    void alertOpened(const std::string& step, double time);
    void failed(const QString& cause);

private:
    void present();

    void presentAlerts();
    QString usageText() const;
    void retry();

    RunWatch& m_run;
    QLabel* m_title = makeLabel({}, "title");
    QLabel* m_facts = makeParagraph({}, "muted");
    QLabel* m_command = makeParagraph({}, "muted");
    QLabel* m_note = makeParagraph();
    QPushButton* m_cancel;
    QPushButton* m_retry = makeButton(tr("Retry"), [this] { retry(); });
    QPushButton* m_open;
    QPushButton* m_parent;
    QTreeWidget* m_alerts = makeList({});
    std::vector<api::RunAlert> m_shownAlerts;
};

} // namespace trainyard
