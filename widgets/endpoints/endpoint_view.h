#pragma once

#include "comparison/figures/figure.h"
#include "kit/controls.h"
#include "kit/engine_link.h"

#include <QDeadlineTimer>
#include <QSlider>
#include <QTabWidget>

namespace trainyard {

class CardBoard;
class RolloutPanel;
class TryForm;

// One endpoint: its traffic, and tabs for its figures, its rollout, a trial request, drift, a replay and a
// load test.
class EndpointView : public QWidget {
    Q_OBJECT

public:
    EndpointView(EngineLink& engine, Banner& banner);
    void present(const Json& endpoint);
    // The references that can be given traffic.
    void offer(const QStringList& models);

signals:
    void changed();

private:
    QWidget* makeTrafficRow();
    QMenu* makeMenu();
    void showShare();
    void change(const std::string& which, const Json& body);
    void editSettings();
    void exportManifests();
    void decide(const std::string& decision, const std::string& candidate);
    void fetchRollouts();
    void fetchMonitoring();
    void showMonitoring();
    // Fills that board from a long request.
    void runInto(CardBoard* board, const QString& meanwhile, const char* part, const Json& body,
                 CardRows (*draw)(const Json&));
    std::string name() const { return plainText(member(m_endpoint, "name")); }

    EngineLink& m_engine;
    Banner& m_banner;
    Json m_endpoint;
    Json m_report;
    Json m_rollouts;
    std::string m_feature;
    QLabel* m_title = makeLabel({}, "title");
    QLabel* m_address = makeLabel({}, "muted");
    QLabel* m_problem = makeParagraph({}, "error");
    QLabel* m_rolloutLine = makeParagraph();
    ComboBox* m_candidate = new ComboBox;
    QSlider* m_slider = new QSlider(Qt::Horizontal);
    QPushButton* m_apply = nullptr;
    QTabWidget* m_tabs = new QTabWidget;
    CardBoard* m_live;
    RolloutPanel* m_rollout;
    TryForm* m_try;
    CardBoard* m_drift;
    CardBoard* m_replay;
    CardBoard* m_load;
    QDeadlineTimer m_nextReport;
    QDeadlineTimer m_nextRollouts;
};

} // namespace trainyard
