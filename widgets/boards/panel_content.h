#pragma once

#include "charts/chart_layout.h"
#include "contract/boards.h"
#include "tuning/study.h"

namespace trainyard {

// What one panel shows for some runs. Any thread may make it.
struct PanelContent {
    Q_DECLARE_TR_FUNCTIONS(trainyard::PanelContent)

public:
    // `width` is the panel's, in pixels. `range` is in steps.
    static PanelContent fetch(EngineClient& client, const api::BoardPanel& panel,
                              const std::vector<ChartedRun>& runs, int width, std::optional<Span> range = {});

    std::shared_ptr<const ChartContent> lines = std::make_shared<ChartContent>();
    // For the other plots: a dimension for each value, and a trial for each run that has all of them.
    std::shared_ptr<const Study> points = std::make_shared<Study>();
    QString notice; // what is missing
};

// Those of the runs that still exist, in the same order.
std::vector<ChartedRun> chartedRunsOf(EngineClient& client, const Strings& ids);
// A first layout for these runs: their validation metric, and what it has to do with their parameters.
api::BoardLayout firstLayout(EngineClient& client, const Strings& ids);
// Quotes the name if an expression would not read it as one.
std::string nameInExpression(const std::string& name);

} // namespace trainyard
