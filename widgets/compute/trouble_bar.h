#pragma once

#include "kit/controls.h"
#include "kit/engine_link.h"

#include <QTimer>

namespace trainyard {

// Names the sick GPUs at the foot of the window, whichever page is open. It is hidden while all are well.
class TroubleBar : public Banner {
    Q_OBJECT

public:
    explicit TroubleBar(EngineLink& engine);

signals:
    void computeWanted();

private:
    void fetch();

    EngineLink& m_engine;
    QString m_said;
    QTimer m_next;
    Refresher m_status{[this] { fetch(); }};
};

} // namespace trainyard
