#pragma once

#include "comparison/figures/figure.h"
#include "kit/controls.h"

namespace trainyard {

class CardBoard;

// An endpoint's rollout: where it stands, the evidence so far, what happens next, and the earlier ones.
class RolloutPanel : public QWidget {
    Q_OBJECT

public:
    RolloutPanel();

    void present(const Json& endpoint, const Json& history);
    // One line for the endpoint's heading; empty unless one is running.
    static QString headline(const Json& endpoint);

signals:
    // "promote" or "withdraw".
    void decided(const std::string& decision, const std::string& candidate);

private:
    static QString titleOf(const Json& rollout);
    static Card evidenceOf(const Json& rollout);
    static Card historyOf(const Json& rollouts);

    std::string m_candidate;
    QWidget* m_buttons = nullptr;
    CardBoard* m_board;
};

} // namespace trainyard
