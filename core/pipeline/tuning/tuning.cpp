#include "pipeline/tuning/tuning.h"

namespace trainyard {

Json Tuning::toJson() const
{
    Json stored = identity();
    stored.update({{"trials", trials}, {"parallel", parallel}, {"max_failed", maxFailed}});
    return stored;
}

Json Tuning::identity() const
{
    Json dimensions = Json::array();
    for (const auto& dimension : space.dimensions)
        dimensions.push_back(dimension.toJson());
    return {{"metric", metric},
            {"goal", maximise ? "maximise" : "minimise"},
            {"measurement", measurement},
            {"search", search},
            {"stopping", stopsEarly ? "median" : "none"},
            {"warmup", warmup},
            {"seed", seed},
            {"space", dimensions}};
}

Tuning Tuning::fromJson(const Json& stored)
{
    Tuning tuning{.metric = stored.at("metric"),
                  .maximise = stored.at("goal") == "maximise",
                  .measurement = stored.at("measurement"),
                  .search = stored.at("search"),
                  .trials = stored.at("trials"),
                  .parallel = stored.at("parallel"),
                  .maxFailed = stored.at("max_failed"),
                  .stopsEarly = stored.at("stopping") == "median",
                  .warmup = stored.at("warmup"),
                  .seed = stored.at("seed")};
    for (const auto& dimension : stored.at("space"))
        tuning.space.dimensions.push_back(Dimension::fromJson(dimension));
    return tuning;
}

} // namespace trainyard
