#pragma once

#include "kit/controls.h"
#include "kit/engine_link.h"

#include <QScrollArea>
#include <QTimer>

#include <map>

namespace trainyard {

class HostPanel;
class TargetsPanel;

// Each host's use, now and in the past; what the steps have reserved; the prices. It asks only while it is
// visible.
class ComputePage : public QScrollArea {
    Q_OBJECT

public:
    explicit ComputePage(EngineLink& engine);

protected:
    void showEvent(QShowEvent*) override { m_status.request(); }

private:
    void fetch();
    void present(const Json& status);

    EngineLink& m_engine;
    TargetsPanel* m_targets;
    ComboBox* m_period = new ComboBox;
    QWidget* m_hostList = makeColumn({}, 0, Theme::kMargin);
    std::map<std::string, HostPanel*> m_hosts;
    QLabel* m_load = makeParagraph();
    QLabel* m_facts = makeParagraph({}, "muted");
    QTimer m_next;
    Refresher m_status{[this] { fetch(); }};
};

} // namespace trainyard
