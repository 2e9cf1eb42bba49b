#pragma once

#include "workers/training/strategies/shard_message.h"
#include "workers/training/strategies/strategy.h"

namespace trainyard {

// A worker's side of the parameter servers or reducers, each of which has one range of the flat parameters.
class ShardServers {
public:
    explicit ShardServers(const StrategyContext& context);

    // Sends the totals. The answers fill `result` and the totals' tail.
    void push(float rate, const at::Tensor& result);
    void pull();
    void load(const at::Tensor& optimiserState, std::int64_t steps);
    at::Tensor optimiserState();
    void dismiss();

    double bytesPerPush() const;

private:
    struct Server {
        int rank;
        Share range;
        ShardMessage question;
        ShardMessage answer;
    };

    void askAll(const at::Tensor& result);

    StrategyContext m_context;
    const RankLink& m_link;
    std::vector<Server> m_servers;
};

// The main loop of a parameter server or a reducer.
void serveShard(const ProcessLayout& layout, const RankLink& everyone, const TrainingSettings& settings);
// Tells each server how many parameters it has. The scheduler calls it, or the leader if there is no
// scheduler.
void assignShards(const ProcessLayout& layout, const RankLink& everyone, std::int64_t parameters);

} // namespace trainyard
