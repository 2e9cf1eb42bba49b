#pragma once

#include "graph/run_watch.h"
#include "kit/controls.h"

#include <QScrollArea>

#include <array>

namespace trainyard {

// How one worker spent its time: waiting for data, computing, and waiting for the others.
struct RankTime {
    using Shares = std::array<double, 3>;

    std::string step;
    int rank = 0;
    Shares whole{};
    std::vector<std::pair<double, Shares>> slices; // each ends at that fraction of the timeline
    double start = 0;
};

// The worker that the others wait for, if there is one. `ranks` are one step's.
std::optional<std::size_t> stragglerAmong(const std::vector<RankTime>& ranks);

// A strip for each worker of each step that reports timeline/data, timeline/compute and timeline/wait.
class RankTimeline : public QScrollArea {
    Q_OBJECT

public:
    // It shows itself when the run has such a step, and looks whenever `page` is visible.
    RankTimeline(RunWatch& run, QWidget* page);

protected:
    bool eventFilter(QObject* page, QEvent* event) override;

private:
    class Strips;
    using Steps = std::map<std::string, std::vector<RankTime>>;

    void refresh();
    void fetch();
    void present(const Steps& steps);

    RunWatch& m_run;
    QWidget* m_page;
    QLabel* m_verdict = makeParagraph();
    Strips* m_strips;
    Refresher m_times{[this] { fetch(); }};
};

} // namespace trainyard
