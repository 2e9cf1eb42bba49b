#pragma once

#include "features/tracking/metric_direction.h"
#include "store/curve.h"
#include "store/storage.h"

namespace trainyard {

// The values of one run that tables show, filter and sort by. Each is read when it is first asked for.
class RunFacts {
public:
    struct Series {
        Curve curve;
        bool fromLog = false;
    };

    RunFacts(Reader& reader, RunRecord run) : m_reader(&reader), m_run(std::move(run)) {}

    const RunRecord& run() const { return m_run; }
    // The pipeline's parameters and the logged ones by name, and the steps' options as STEP.OPTION. A logged
    // name that clashes with another value becomes STEP.NAME too.
    const std::map<std::string, Json>& params();
    // A name that several steps report is also listed as STEP.NAME.
    Strings metricNames();
    // Takes NAME or STEP.NAME. Where several steps report the metric, returns the longest series.
    std::optional<Series> series(const std::string& name);
    // Whether lower or higher is better. Uses the goal of one of the run's studies, or else the built-in
    // list.
    Better direction(const std::string& metric);
    // Returns the run's value in a column, or null if it has none. docs/api.md lists the columns. Throws on
    // an unknown column.
    Json value(const std::string& column);
    // Each tag as NAME or NAME=VALUE.
    Strings labels() const;

private:
    struct WorkingStep {
        std::string name;
        std::int64_t id = 0; // for a tuned step, the id of its best trial
        bool isTrial = false;
        Json tunedValues; // the values of the best trial
    };

    const std::vector<WorkingStep>& steps();
    void putWinnerInPlaceOf(const StepRecord& tuned, std::vector<WorkingStep>& steps);
    Json metric(const std::string& reduction, const std::string& name);

    Reader* m_reader;
    RunRecord m_run;
    std::optional<std::map<std::string, Json>> m_params;
    std::map<std::string, Better> m_goals; // by metric; filled with m_steps
    std::optional<std::vector<WorkingStep>> m_steps;
};

} // namespace trainyard
