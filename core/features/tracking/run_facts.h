#pragma once

#include "features/tracking/metric_direction.h"
#include "store/storage.h"

namespace trainyard {

// The values of one run that tables show, filter and sort by. Each is read when it is first asked for.
class RunFacts {
public:
    RunFacts(Reader& reader, RunRecord run) : m_reader(&reader), m_run(std::move(run)) {}

    const RunRecord& run() const { return m_run; }
    // The pipeline's parameters and the logged ones by name, and the steps' options as STEP.OPTION. A logged
    // name that clashes with another value becomes STEP.NAME too.
    const std::map<std::string, Json>& params();
    // A name that several steps report also comes as STEP.NAME.
    Strings metricNames();
    // Whether less or more is better: by the goal of one of the run's studies, or else by the built-in list.
    Better direction(const std::string& metric);
    // The run's value in a column of docs/api.md, or null if it has none. Throws on an unknown column.
    Json value(const std::string& column);
    // Each tag as NAME or NAME=VALUE.
    Strings labels() const;

private:
    struct WorkingStep {
        std::string name;
        std::int64_t id = 0; // for a tuned step, its best trial's
        bool isTrial = false;
        Json tunedValues; // that trial's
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
