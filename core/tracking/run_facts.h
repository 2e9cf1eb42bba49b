#pragma once

#include "tracking/reader.h"

namespace trainyard {

// Whether a metric's best value is its least, going by its name.
bool lowerIsBetter(const std::string& metric);

// The values of one run that tables show, filter and sort by. Each is read when it is first asked for.
class RunFacts {
public:
    RunFacts(Reader& reader, RunRecord run) : m_reader(&reader), m_run(std::move(run)) {}

    const RunRecord& run() const { return m_run; }
    // The pipeline's parameters and the logged ones by name, and the steps' options as STEP.OPTION. A logged
    // name that is taken also gets its step before it.
    const Json& params();
    // A name that several steps report also comes as STEP.NAME.
    Strings metricNames();
    // Of a column, as docs/api.md lists them; null where the run has none. Throws on an unknown one.
    Json value(const std::string& column);

private:
    struct WorkingStep {
        std::string name;
        std::int64_t id = 0;
    };

    const std::vector<WorkingStep>& steps();
    Json metric(const std::string& reduction, const std::string& name);

    Reader* m_reader;
    RunRecord m_run;
    Json m_params;
    std::optional<std::vector<WorkingStep>> m_steps;
};

} // namespace trainyard
