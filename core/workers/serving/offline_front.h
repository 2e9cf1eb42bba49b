#pragma once

#include "workers/serving/front.h"

namespace trainyard {

// Sends requests to one version as its endpoint would, without a port or a log. Its handlers outlive
// its front, so a job that has created one must end with std::_Exit().
class OfflineFront {
public:
    struct Reply {
        HttpAnswer answer;
        double seconds = 0;
    };

    OfflineFront(EndpointConfig config, const ServedModel& model);

    // Call it once. Throws if the version cannot be served.
    std::vector<Reply> ask(const Strings& bodies, std::size_t atOnce);

private:
    void sendNext(const Strings& bodies);

    EventLoop m_loop;
    Front m_front{m_loop};
    std::vector<Reply> m_replies;
    std::size_t m_sent = 0;
    std::size_t m_answered = 0;
};

} // namespace trainyard
