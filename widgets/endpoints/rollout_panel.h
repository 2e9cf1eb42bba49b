#pragma once

#include "comparison/figures/figure.h"
#include "contract/endpoints.h"
#include "kit/controls.h"

namespace trainyard {

class CardBoard;

// An endpoint's rollout: where it stands, the evidence so far, what happens next, and the earlier ones.
class RolloutPanel : public QWidget {
    Q_OBJECT

public:
    RolloutPanel();

    void present(const api::Endpoint& endpoint, const std::vector<api::Rollout>& history);
    // One line for the endpoint's heading; empty unless one is running.
    static QString headline(const api::Endpoint& endpoint);

signals:
    // `outcome` is Promoted or Withdrawn.
    void decided(trainyard::api::RolloutState outcome, const std::string& candidate);

private:
    static QString titleOf(const api::Rollout& rollout);
    static Card evidenceOf(const api::Rollout& rollout);
    static Card historyOf(const std::vector<api::Rollout>& rollouts);

    std::string m_candidate;
    QWidget* m_buttons = nullptr;
    CardBoard* m_board;
};

} // namespace trainyard
