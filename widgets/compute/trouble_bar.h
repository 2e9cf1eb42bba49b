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
    // For as long as the Compute page is open, which says the same.
    void setQuiet(bool quiet);

signals:
    void computeWanted();

private:
    void fetch();

    EngineLink& m_engine;
    QString m_said;
    bool m_quiet = false;
    QTimer m_next;
    Refresher m_status{[this] { fetch(); }};
};

} // namespace trainyard
