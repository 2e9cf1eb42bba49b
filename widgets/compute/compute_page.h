#pragma once

#include "compute/finding_list.h"
#include "compute/gpu_grid.h"
#include "compute/queue_list.h"
#include "contract/targets.h"
#include "kit/controls.h"
#include "kit/engine_link.h"

#include <QScrollArea>
#include <QTimer>

#include <map>

namespace trainyard {

class HostPanel;
class TargetsPanel;

// Shows what is wrong, the GPUs, the queue, the targets, each host's history, and the prices. It polls the
// engine only while it is visible.
class ComputePage : public QScrollArea {
    Q_OBJECT

public:
    explicit ComputePage(EngineLink& engine);

signals:
    void runWanted(const std::string& id);

protected:
    void showEvent(QShowEvent*) override { m_status.request(); }

private:
    struct Overview {
        api::EngineStatus engine;
        std::vector<api::Target> targets;
        api::ComputeStatus status;
        std::vector<std::pair<api::HostReading, api::HostHistory>> hosts;
    };

    void fetch();
    void present(const Overview& overview);

    EngineLink& m_engine;
    FindingList* m_findings = new FindingList(true);
    GpuGrid* m_gpus = new GpuGrid(560);
    QueueList* m_queue = new QueueList;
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
