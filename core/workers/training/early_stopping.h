#pragma once

#include <cmath>
#include <cstdint>

namespace trainyard {

// Follows the validation loss over epochs or rounds, which count from 1.
struct EarlyStopping {
    double bestLoss = INFINITY;
    std::int64_t bestAt = 0; // 0 until there is a best loss

    bool improves(std::int64_t at, double loss)
    {
        if (!(loss < bestLoss))
            return false;
        *this = {loss, at};
        return true;
    }

    // A patience of 0 never stops.
    bool isDue(std::int64_t at, std::int64_t patience) const
    {
        return patience > 0 && bestAt > 0 && at - bestAt >= patience;
    }
};

} // namespace trainyard
