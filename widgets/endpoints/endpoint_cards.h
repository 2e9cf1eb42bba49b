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
    static TableFigure::Cell finding(const Json& judged);
    static Card histogram(const Json& feature);
};

} // namespace trainyard
