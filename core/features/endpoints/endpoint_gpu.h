#pragma once

#include "base/files.h"
#include "protocol/endpoint_config.h"
#include "scheduler/resource_queue.h"

namespace trainyard {

// Holds an endpoint's place in the queue for a GPU, and then the GPU itself.
class EndpointGpu {
public:
    // `answered` is called when a request has been granted or refused.
    EndpointGpu(ResourceQueue& queue, std::function<void()> answered)
        : m_queue(queue), m_answered(std::move(answered))
    {
    }
    EndpointGpu(const EndpointGpu&) = delete;
    EndpointGpu& operator=(const EndpointGpu&) = delete;
    ~EndpointGpu() { m_queue.release(m_ticket); }

    // Takes over the GPU of a front that has outlived its engine, given the file that it was started with.
    void recover(const fs::path& frontJob);
    // Requests what the settings want, unless that is done. Returns whether the endpoint can go ahead.
    bool follow(const EndpointConfig& config);

    // The environment variables for the endpoint's replicas.
    Json variables() const;
    const std::string& delay() const { return m_delay; }
    const std::string& refusal() const { return m_refusal; }

private:
    ResourceQueue& m_queue;
    std::function<void()> m_answered;
    ResourceQueue::Ticket m_ticket = 0;
    std::optional<double> m_wanted; // bytes, or 0 for a whole one
    std::string m_uuid;
    std::string m_delay;
    std::string m_refusal;
};

} // namespace trainyard
