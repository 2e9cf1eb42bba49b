#pragma once

#include "comparison/figures/table_figure.h"
#include "contract/endpoint_tests.h"
#include "contract/monitoring.h"

#include <QCoreApplication>

namespace trainyard {

// What the Endpoints page draws, from the API's answers.
class EndpointCards {
    Q_DECLARE_TR_FUNCTIONS(trainyard::EndpointCards)

public:
    static CardRows live(const api::Endpoint& endpoint);
    // `choose` gets the feature whose row was clicked.
    static CardRows monitoring(const api::MonitoringReport& report, const std::string& chosen,
                               const std::function<void(const std::string&)>& choose);
    static CardRows replay(const api::ReplayReport& report);
    static CardRows load(const std::vector<api::LoadLevel>& levels);
    static QString milliseconds(std::optional<double> seconds);

private:
    // Some neighbouring bins of a histogram, as one row.
    struct Bins {
        QString label;
        std::size_t first = 0;
        std::size_t end = 0;
    };

    static std::vector<Bins> shownBins(const api::MonitoredFeature& feature);
    static CardRows scoresOverTime(const api::MonitoringReport& report);
    static TableFigure::Cell finding(const api::DriftFinding& judged);
    static Card histogram(const api::MonitoredFeature& feature);
};

} // namespace trainyard
