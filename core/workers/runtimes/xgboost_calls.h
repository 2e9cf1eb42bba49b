#pragma once

#include "base/error.h"
#include "base/json.h"
#include "base/text.h"

#include <memory>
#include <xgboost/c_api.h>

namespace trainyard {

// A matrix or a booster, with the function that frees it.
using XgboostHandle = std::shared_ptr<void>;

inline void checkBooster(int status)
{
    if (status != 0)
        throw Error(ErrorCode::Internal, "XGBoost failed: " + split(XGBGetLastError(), '\n').front());
}

inline std::string arrayInterface(const void* floats, const std::vector<std::int64_t>& shape)
{
    return jsonText({{"data", {reinterpret_cast<std::uintptr_t>(floats), true}},
                     {"shape", shape},
                     {"typestr", "<f4"},
                     {"version", 3}});
}

inline XgboostHandle makeBooster(const std::vector<DMatrixHandle>& matrices, const Json& parameters)
{
    BoosterHandle made = nullptr;
    checkBooster(XGBoosterCreate(matrices.data(), matrices.size(), &made));
    XgboostHandle booster(made, XGBoosterFree);
    for (const auto& [name, value] : parameters.items())
        checkBooster(XGBoosterSetParam(made, name.c_str(), plainText(value).c_str()));
    return booster;
}

// With `rounds` at 0, all rounds count.
inline std::vector<double> predictDense(const XgboostHandle& booster, const void* floats,
                                        const std::vector<std::int64_t>& shape, bool asMargins = false,
                                        int rounds = 0)
{
    const std::string settings = phrase(R"({"type": %1, "training": false, "iteration_begin": 0,
        "iteration_end": %2, "strict_shape": true, "missing": NaN, "cache_id": 0})",
                                        asMargins ? 1 : 0, rounds);
    const bst_ulong* sides = nullptr;
    bst_ulong dimensions = 0;
    const float* values = nullptr;
    checkBooster(XGBoosterPredictFromDense(booster.get(), arrayInterface(floats, shape).c_str(),
                                           settings.c_str(), nullptr, &sides, &dimensions, &values));
    return {values, values + sides[0] * sides[1]};
}

} // namespace trainyard
