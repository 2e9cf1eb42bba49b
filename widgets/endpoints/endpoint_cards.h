#pragma once

#include "base/json.h"
#include "comparison/figures/table_figure.h"

#include <QCoreApplication>

namespace trainyard {

// What the Endpoints page draws, from the API's answers.
class EndpointCards {
    Q_DECLARE_TR_FUNCTIONS(trainyard::EndpointCards)

public:
    static CardRows live(const Json& endpoint);
    // `choose` gets the feature whose row was clicked.
    static CardRows monitoring(const Json& report, const std::string& chosen,
                               const std::function<void(const std::string&)>& choose);
    static CardRows replay(const Json& report);
    static CardRows load(const Json& levels);
    static QString milliseconds(const Json& seconds);

private:
    // Some neighbouring bins of a histogram, as one row.
    struct Bins {
        QString label;
        std::size_t first = 0;
        std::size_t end = 0;
    };

    static std::vector<Bins> shownBins(const Json& feature);
    static CardRows scoresOverTime(const Json& report);
    static TableFigure::Cell finding(const Json& judged);
    static Card histogram(const Json& feature);
};

} // namespace trainyard
