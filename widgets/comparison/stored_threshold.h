#pragma once

#include "contract/models.h"
#include "kit/controls.h"
#include "kit/latest_call.h"

namespace trainyard {

// Says which threshold a version is served with, and changes that.
class StoredThreshold : public QWidget {
    Q_OBJECT

public:
    explicit StoredThreshold(EngineLink& engine);

    void load(const std::string& reference);
    // Sets the threshold that its button would store.
    void offer(const api::DecisionThreshold& threshold);

signals:
    void loaded(const trainyard::api::DecisionThreshold& stored);

private:
    void store(bool clear);
    void present();

    EngineLink& m_engine;
    LatestCall m_loading{m_engine};
    std::string m_reference;
    std::optional<api::DecisionThreshold> m_stored;
    api::DecisionThreshold m_offered;
    QLabel* m_state = makeParagraph({}, "muted");
    QLabel* m_problem = makeParagraph({}, "error");
    QPushButton* m_store = makeButton({}, [this] { store(false); }, "accent");
    QPushButton* m_clear = makeButton(tr("Clear the threshold"), [this] { store(true); });
};

} // namespace trainyard
