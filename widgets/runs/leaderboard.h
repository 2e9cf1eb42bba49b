#pragma once

#include "contract/runs.h"

#include <QTreeWidget>

namespace trainyard {

// The members of a train.auto step so far, the best first, under the ensemble that they make.
class Leaderboard : public QTreeWidget {
    Q_OBJECT

public:
    Leaderboard();
    void present(const api::Metrics& metrics);
};

} // namespace trainyard
