#include "workers/serving/offline_front.h"

namespace trainyard {

OfflineFront::OfflineFront(EndpointConfig config, const ServedModel& model)
{
    config.models = {model};
    config.models[0].percent = 100;
    config.rollout = {};
    config.folder = fs::current_path();
    config.warm = true;
    config.settings.update({{"max_waiting", 1000}, {"max_replicas", 1}, {"min_replicas", 1}});
    m_front.configure(std::move(config));
}

std::vector<OfflineFront::Reply> OfflineFront::ask(const Strings& bodies, std::size_t atOnce)
{
    if (bodies.empty())
        return {};
    m_replies.resize(bodies.size());
    m_loop.every(std::chrono::milliseconds(20), [&] {
        if (m_sent > 0)
            return;
        if (const Json view = m_front.traffic().view(); view.at("refused").is_object())
            throw badInput(view.at("refused").at("problem"));
        for (std::size_t lane = 0; lane < atOnce && !m_front.traffic().shares().empty(); ++lane)
            sendNext(bodies);
    });
    m_loop.run();
    return std::move(m_replies);
}

void OfflineFront::sendNext(const Strings& bodies)
{
    if (m_sent == bodies.size())
        return;
    const std::size_t number = m_sent++;
    m_front.handle({.method = "POST", .path = ":predict", .trial = true, .body = bodies[number]},
                   [this, &bodies, number, began = now()](HttpAnswer answer) {
                       m_replies[number] = {std::move(answer), now() - began};
                       if (++m_answered == bodies.size())
                           m_loop.stop();
                       else
                           m_loop.post([this, &bodies] { sendNext(bodies); });
                   });
}

} // namespace trainyard
