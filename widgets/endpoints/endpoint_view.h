#pragma once

#include "comparison/figures/figure.h"
#include "contract/endpoints.h"
#include "contract/monitoring.h"
#include "kit/controls.h"
#include "kit/latest_call.h"

#include <QDeadlineTimer>
#include <QSlider>
#include <QTabWidget>

namespace trainyard {

class CardBoard;
class ChatPanel;
class RolloutPanel;
class TryForm;

// One endpoint: its traffic, and tabs for its figures, its rollout, a trial request or a chat, drift, a
// replay and a load test.
class EndpointView : public QWidget {
    Q_OBJECT

public:
    EndpointView(EngineLink& engine, Banner& banner);
    void present(const api::Endpoint& endpoint);
    // The references that can be given traffic.
    void offer(const QStringList& models);

signals:
    void changed();

private:
    QWidget* makeTrafficRow();
    QMenu* makeMenu();
    void showShare();
    void showTabsFor(const api::Endpoint& endpoint);
    void change(const std::string& which, const api::DeployRequest& request);
    void editSettings();
    void exportManifests();
    void decide(api::RolloutState outcome, const std::string& version);
    void fetchRollouts();
    void fetchMonitoring();
    void showMonitoring();
    void replay();
    void testLoad();
    // Shows `meanwhile` on the board, and returns the callback that draws the answer there.
    template <typename Report>
    static EngineLink::Done<Report> fillerOf(CardBoard* board, const QString& meanwhile,
                                             CardRows (*draw)(const Report&));
    std::string name() const { return m_endpoint.name; }
    std::string candidate() const { return m_candidate->currentText().toStdString(); }

    EngineLink& m_engine;
    Banner& m_banner;
    LatestCall m_rolloutsCall{m_engine};
    LatestCall m_reportCall{m_engine};
    LatestCall m_replayCall{m_engine};
    LatestCall m_loadCall{m_engine};
    api::Endpoint m_endpoint; // without a name until one is presented
    api::MonitoringReport m_report;
    std::vector<api::Rollout> m_rollouts;
    std::string m_feature;
    QLabel* m_title = makeLabel({}, "title");
    QLabel* m_address = makeLabel({}, "muted");
    QLabel* m_problem = makeParagraph({}, "error");
    QLabel* m_progress = makeParagraph({}, "muted");
    QLabel* m_loadHelp = makeLabel({}, "muted");
    QLabel* m_rolloutLine = makeParagraph();
    ComboBox* m_candidate = new ComboBox;
    QSlider* m_slider = new QSlider(Qt::Horizontal);
    QPushButton* m_apply = nullptr;
    QPushButton* m_replayButton = makeButton(tr("Replay"), [this] { replay(); });
    QTabWidget* m_tabs = new QTabWidget;
    CardBoard* m_live;
    RolloutPanel* m_rollout;
    TryForm* m_try;
    ChatPanel* m_chat;
    CardBoard* m_drift;
    CardBoard* m_replay;
    CardBoard* m_load;
    QDeadlineTimer m_nextReport;
    QDeadlineTimer m_nextRollouts;
};

} // namespace trainyard
