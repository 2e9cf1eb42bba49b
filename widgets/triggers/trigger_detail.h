#pragma once

#include "contract/triggers.h"
#include "kit/controls.h"
#include "kit/engine_link.h"

namespace trainyard {

class FiringList;

// One trigger: what it does, when it is due, and its history.
class TriggerDetail : public QWidget {
    Q_OBJECT

public:
    explicit TriggerDetail(EngineLink& engine);
    void present(const api::Trigger& trigger);
    // Shows a new secret, which the engine gives only once.
    void revealSecret(const std::string& secret);

signals:
    void editWanted(const trainyard::api::Trigger& trigger);
    void runWanted(const std::string& run);
    void pipelineWanted(const QString& file);

private:
    QMenu* makeMenu();
    void presentFacts();
    void runNow();
    // Shows a failure, or the new secret in the answer, in the banner.
    template <typename Params, typename Answer>
    void send(const api::Route<Params, Answer>& route, const std::type_identity_t<Params>& params);

    EngineLink& m_engine;
    api::Trigger m_trigger;
    QList<std::pair<QString, QString>> m_shownFacts; // each a label and a text
    Banner* m_banner = new Banner;
    QLabel* m_title = makeLabel({}, "title");
    QLabel* m_problem = makeParagraph();
    QWidget* m_facts = new QWidget;
    QPushButton* m_pause;
    FiringList* m_history;
};

} // namespace trainyard
