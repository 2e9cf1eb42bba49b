#pragma once

#include "kit/theme.h"
#include "pipeline/problem.h"

#include <cmath>

namespace trainyard {

// What the foot of a node says.
struct NodeStatus {
    StateLook look;
    QString time;
    QString detail;
    double progress = NAN;
    QList<double> curve;
    bool outlined = false; // it deserves a look
};

// From a step of a run; `losses` are those seen so far.
NodeStatus runStatus(const Json& step, const QList<double>& losses);
// From a step of a plan.
NodeStatus planStatus(const Json& step);
NodeStatus problemStatus(const Problem& problem);

} // namespace trainyard
