#pragma once

#include "contract/runs.h"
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
    bool outlined = false; // to draw attention
};

// `losses` are the values seen so far, for the node's small curve.
NodeStatus runStatus(const api::Step& step, const QList<double>& losses);
NodeStatus planStatus(const api::PlannedStep& step);
NodeStatus problemStatus(const Problem& problem);

} // namespace trainyard
