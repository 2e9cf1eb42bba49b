#pragma once

#include "workers/serving/deployment.h"

namespace trainyard {

// Decides which versions get the requests. A change takes effect only once its versions can answer, and the
// versions that it drops finish their requests, so a change makes no request fail.
class Traffic {
public:
    struct Share {
        std::shared_ptr<Deployment> deployment;
        int percent = 0;
        int credit = 0;
    };

    explicit Traffic(EventLoop& loop) : m_loop(loop) {}

    void change(const EndpointConfig& config);
    // Serves the versions that the previous process served. Call it before the first change().
    void resume(EndpointConfig config);
    void tick();
    // Picks the version for the next request, exactly by the percentages and evenly interleaved. Returns null
    // if there is none.
    std::shared_ptr<Deployment> next();

    const std::vector<Share>& shares() const { return m_shares; }
    bool isIdle() const;
    // {generation, refused: {generation, problem}, progress, versions}
    Json view() const;

private:
    void requireOneProtocol(const EndpointConfig& config) const;
    void takeEffect();
    void refuse(const std::string& problem);

    EventLoop& m_loop;
    std::vector<Share> m_shares;
    std::vector<Share> m_coming;
    std::vector<std::shared_ptr<Deployment>> m_leaving;
    EndpointConfig m_wanted;
    std::string m_generation;
    Json m_refused;
    bool m_servesOwnServer = false;
};

} // namespace trainyard
