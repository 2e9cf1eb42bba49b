#pragma once

#include "features/endpoints/endpoint_calls.h"
#include "features/endpoints/endpoints.h"

#include <exception>

namespace trainyard {

// Makes a change to an endpoint, and waits until its process serves that. If it cannot, or this object is
// destroyed first, the endpoint stays as it was. It belongs to the main thread, and holds no thread while it
// waits.
class EndpointUpdate : public QObject {
public:
    // Gets the cause of a failure, or null. It must not destroy this object.
    using Done = std::function<void(std::exception_ptr)>;

    // Without a change, it waits until what is stored is being served.
    EndpointUpdate(Endpoints& endpoints, std::string name, std::optional<EndpointChange> change, Done done);
    ~EndpointUpdate() override;

    bool isOver() const { return m_over; }

private:
    void look();
    void judge(const std::string& generation, const std::optional<FrontStatus>& status);
    // Runs the step, and finishes with what it throws.
    void guarded(const std::function<void()>& step);
    void takeBack() noexcept;
    void finish(const std::exception_ptr& failure);

    Endpoints& m_endpoints;
    std::string m_name;
    std::optional<EndpointChange> m_change;
    Done m_done;
    bool m_proposed = false;
    bool m_over = false;
    double m_listeningSince =
        0; // when the endpoint's process was first asked for its status, or last gave it
    QTimer m_nextLook;
};

// These block, so they are for a request's own thread.

// Throws if the change cannot be made.
void changeEndpoint(Endpoints& endpoints, const std::string& name, const EndpointChange& change);
// Returns when what is stored is being served, or has been refused, which the endpoint's status then says.
void awaitStoredState(Endpoints& endpoints, const std::string& name);
// Runs `action` on the main thread, once no change to the endpoint is under way.
void betweenChanges(Endpoints& endpoints, const std::string& name, const std::function<void()>& action);

Error changeStopped();

} // namespace trainyard
