#pragma once

#include "contract/steering.h"
#include "graph/run_watch.h"
#include "kit/controls.h"

namespace trainyard {

// The buttons that pause, resume, finish and fork a run.
class SteeringButtons : public QWidget {
    Q_OBJECT

public:
    explicit SteeringButtons(RunWatch& run);

signals:
    void runStarted(const std::string& id);
    void failed(const QString& cause);

private:
    using Steps = std::vector<api::StepSteering>;

    void present();
    // Asks the engine what the run's steps allow now.
    void withSteps(void (SteeringButtons::*then)(const std::string& run, const Steps& steps));
    void offerPause(const std::string& run, const Steps& steps);
    void offerFinish(const std::string& run, const Steps& steps);
    void offerFork(const std::string& run, const Steps& steps);
    void report(const Result<api::Run>& answer);

    RunWatch& m_run;
    LatestCall m_steps{m_run.engine()};
    QPushButton* m_pause =
        makeButton(SteeringButtons::tr("Pause"), [this] { withSteps(&SteeringButtons::offerPause); });
    QPushButton* m_resume;
    QPushButton* m_finish = makeButton(SteeringButtons::tr("Stop and keep the best so far"),
                                       [this] { withSteps(&SteeringButtons::offerFinish); });
    QPushButton* m_fork =
        makeButton(SteeringButtons::tr("Fork…"), [this] { withSteps(&SteeringButtons::offerFork); });
};

} // namespace trainyard
