#pragma once

#include "contract/health.h"
#include "kit/controls.h"

namespace trainyard {

// The steps that wait, each with what it waits for, and those that hold the resources. It hides itself when
// there are none.
class QueueList : public QWidget {
    Q_OBJECT

public:
    QueueList();

    void present(const api::ComputeStatus& status);

signals:
    void runWanted(const std::string& id);

private:
    QTreeWidget* m_list = makeList({tr("State"), tr("Run"), tr("Step"), tr("Waits for, or holds")});
    QLabel* m_more = makeLabel({}, "help");
};

} // namespace trainyard
