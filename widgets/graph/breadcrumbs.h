#pragma once

#include "graph/run_watch.h"
#include "kit/controls.h"
#include "pipeline/editing/group_path.h"

namespace trainyard {

// Above a graph that shows the inside of a group: the way back out, and for each loop its iterations.
class Breadcrumbs : public QFrame {
    Q_OBJECT

public:
    explicit Breadcrumbs(RunWatch& run);

    void present(const Pipeline& whole, const GroupPath& groupPath);
    // The path into that group. For a loop, it picks a failed iteration, else a rejected or a running one.
    GroupPath into(const std::string& group) const;

    void leaveInnermost();

signals:
    // `left` is the group that was left, if one was.
    void groupPathWanted(const trainyard::GroupPath& groupPath, const std::string& left);

private:
    void leaveTo(std::size_t depth);
    void rebuild();
    void listIterations();

    RunWatch& m_run;
    GroupPath m_groupPath;
    QString m_title;
    std::vector<Json> m_items; // each stop's loop items, if they are known before the run
    QHBoxLayout* m_row = new QHBoxLayout(this);
    std::map<std::size_t, ComboBox*> m_choosers; // by stop
    QTimer m_relisting;
};

} // namespace trainyard
