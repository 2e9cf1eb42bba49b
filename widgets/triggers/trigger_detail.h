#pragma once

#include "kit/controls.h"
#include "kit/engine_link.h"

namespace trainyard {

class FiringList;

// One trigger: what it does, when it is due, and its history.
class TriggerDetail : public QWidget {
    Q_OBJECT

public:
    explicit TriggerDetail(EngineLink& engine);
    void present(const Json& trigger);
    // The engine gives it only once.
    void revealSecret(const std::string& secret);

signals:
    void editWanted(const trainyard::Json& trigger);
    void runWanted(const std::string& run);
    void pipelineWanted(const QString& file);

private:
    QMenu* makeMenu();
    void presentFacts();
    void runNow();
    void post(const std::string& action, const QueryValues& query = {}, const Json& body = {});
    void call(const ApiCall& request);
    std::string id() const { return m_trigger.at("id"); }

    EngineLink& m_engine;
    Json m_trigger;
    Json m_shownFacts;
    Banner* m_banner = new Banner;
    QLabel* m_title = makeLabel({}, "title");
    QLabel* m_problem = makeParagraph();
    QWidget* m_facts = new QWidget;
    QPushButton* m_pause;
    FiringList* m_history;
};

} // namespace trainyard
