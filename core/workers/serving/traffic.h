#pragma once

#include "workers/serving/deployment.h"

namespace trainyard {

// Which versions get the requests. A change takes effect only when its versions can answer, and those that it
// drops finish what they have, so no request fails by it.
class Traffic {
public:
    struct Share {
        std::shared_ptr<Deployment> deployment;
        int percent = 0;
        int credit = 0;
    };

    explicit Traffic(EventLoop& loop) : m_loop(loop) {}

    void change(const EndpointConfig& config);
    // Before the first change: serves what the process before this one did.
    void resume(EndpointConfig config);
    void tick();
    // Exactly by the percentages, and evenly mixed. Null if there is none.
    std::shared_ptr<Deployment> next();

    const std::vector<Share>& shares() const { return m_shares; }
    bool isIdle() const;
    // {generation, refused: {generation, problem}, versions}
    Json view() const;

private:
    void takeEffect();
    void refuse(const std::string& problem);

    EventLoop& m_loop;
    std::vector<Share> m_shares;
    std::vector<Share> m_coming;
    std::vector<std::shared_ptr<Deployment>> m_leaving;
    EndpointConfig m_wanted;
    std::string m_generation;
    Json m_refused;
};

} // namespace trainyard
