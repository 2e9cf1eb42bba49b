#pragma once

#include "graph/run_watch.h"
#include "kit/controls.h"
#include "kit/latest_call.h"
#include "tuning/study.h"

#include <QElapsedTimer>

namespace trainyard {

class ParallelCoordinates;
class TrialTable;
class TrialView;

// A run's studies, one at a time. It fetches only while it is visible.
class StudyPanel : public QWidget {
    Q_OBJECT

public:
    explicit StudyPanel(RunWatch& run);

    const StudyPicture& picture() const { return m_picture; }

signals:
    void trialOpened(const std::string& run, const std::string& step);

protected:
    void showEvent(QShowEvent*) override { m_soon.start(0); }

private:
    struct Answer {
        QStringList steps;
        std::shared_ptr<const Study> study = std::make_shared<Study>();
    };

    void refreshSoon();
    void fetch();
    void take(const Answer& answer);
    void present();
    void choose(int trial);
    void open(int trial);
    void copyValues() const;
    void exportTrials();

    RunWatch& m_run;
    StudyPicture m_picture;
    ComboBox* m_steps = new ComboBox;
    QLabel* m_headline = makeLabel();
    QLabel* m_progress = makeLabel({}, "muted");
    QPushButton* m_copy = makeButton(tr("Copy values"), [this] { copyValues(); });
    Banner* m_banner = new Banner;
    EmptyState* m_empty = new EmptyState;
    QWidget* m_content = nullptr;
    ParallelCoordinates* m_coordinates;
    QList<TrialView*> m_views;
    TrialTable* m_table;
    QTimer m_soon;
    QElapsedTimer m_sinceRequest;
    qint64 m_answerMilliseconds = 0;
    LatestCall m_answers{m_run.engine()};
};

} // namespace trainyard
