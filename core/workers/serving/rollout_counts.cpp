#include "workers/serving/rollout_counts.h"

#include "base/files.h"

namespace trainyard {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(RolloutCounts::Side, requests, errors, latencies)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(RolloutCounts, version, rollout, champion, candidate)

namespace {

constexpr auto kRolloutCountsFile = "rollout.json";

} // namespace

RolloutCounts RolloutCounts::read(const EndpointConfig& config)
{
    const RolloutCounts fresh{.rollout = config.rollout.id};
    const Json stored =
        Json::parse(readRange(fs::path(config.folder) / kRolloutCountsFile, 0, SIZE_MAX), nullptr, false);
    return member(stored, "version") == fresh.version && plainText(stored.at("rollout")) == fresh.rollout
               ? stored.get<RolloutCounts>()
               : fresh;
}

void RolloutCounts::write(const EndpointConfig& config) const
{
    // Not replaceFile(), whose wait for the disk would hold up the answers.
    const TemporaryPath draft(config.folder);
    writeFile(draft.path(), jsonText(*this));
    fs::rename(draft.path(), fs::path(config.folder) / kRolloutCountsFile);
}

} // namespace trainyard
