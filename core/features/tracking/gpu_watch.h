#pragma once

#include "features/tracking/metric_ingest.h"

namespace trainyard {

// Raises alerts based on one process's GPU readings.
class GpuWatch {
public:
    void look(MetricIngest& ingest, const Reporter& reporter, const Json& reading);

private:
    struct Spell {
        double start = 0;
        double sum = 0;
        int count = 0;
    };

    std::map<std::string, Spell> m_utilisation; // by UUID
};

} // namespace trainyard
