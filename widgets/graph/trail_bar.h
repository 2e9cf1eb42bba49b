#pragma once

#include "common/controls.h"
#include "pipeline/trail.h"
#include "runs/run_watch.h"

namespace trainyard {

// Above a graph that shows the inside of a group: the way back out, and for each loop its iterations.
class TrailBar : public QFrame {
    Q_OBJECT

public:
    explicit TrailBar(RunWatch& run);

    void present(const Pipeline& whole, const Trail& trail);
    // One step further in; in a loop, at the iteration that most deserves a look.
    Trail into(const std::string& group) const;

    void leaveInnermost();

signals:
    // `left` is the group that was left, if one was.
    void trailWanted(const trainyard::Trail& trail, const std::string& left);

private:
    void leaveTo(std::size_t depth);
    void rebuild();
    void listIterations();

    RunWatch& m_run;
    Trail m_trail;
    QString m_title;
    std::vector<Json> m_items; // by stop, where they are known before the run
    QHBoxLayout* m_row = new QHBoxLayout(this);
    std::map<std::size_t, ComboBox*> m_choosers; // by stop
    QTimer m_relisting;
};

} // namespace trainyard
