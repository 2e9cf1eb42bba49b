#pragma once

#include "workers/auto/dataset.h"
#include "workers/runtimes/ensembles/ensemble.h"

// Chooses the members' weights from their out-of-fold predictions.
namespace trainyard {

// As Learner::predict() gives them, for each of a data set's rows. Rows that no fold holds out have zeros.
using OutOfFold = std::vector<float>;

struct Blend {
    Numbers weights; // by member
    double sharpness = 1;

    // Row by row, for these places.
    Numbers predict(const Dataset& data, const std::vector<OutOfFold>& members, const Places& places) const;
};

// Adds members one by one, with replacement, each time the one that lowers the loss on these places most.
// To enter, a member must also make up for its `costs`.
Blend chooseBlend(const Dataset& data, const std::vector<OutOfFold>& members, const Numbers& costs,
                  const Places& places);
// About how many milliseconds the member adds to a prediction for one row.
double costOf(const Member& member);

// The log loss, or the root mean squared error in the target's unit.
double lossOf(const Dataset& data, const Numbers& predicted, const Places& places);

} // namespace trainyard
