#pragma once

#include "common/controls.h"
#include "common/engine_link.h"

#include <QProgressBar>

namespace trainyard {

// The engine, and how many of its machine's CPUs the steps have reserved.
class ComputePage : public QWidget {
    Q_OBJECT

public:
    explicit ComputePage(EngineLink& engine);

protected:
    void showEvent(QShowEvent*) override { m_status.request(); }

private:
    void fetch();

    EngineLink& m_engine;
    QLabel* m_load = makeLabel();
    QProgressBar* m_bar = new QProgressBar;
    QLabel* m_facts = makeParagraph();
    Refresher m_status{[this] { fetch(); }};
};

} // namespace trainyard
