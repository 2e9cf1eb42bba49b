#include "features/endpoints/endpoint_update.h"

#include "base/cancellation.h"
#include "base/clock.h"
#include "qt/background.h"
#include "qt/tr.h"

#include <QScopeGuard>

namespace trainyard {
namespace {

constexpr std::chrono::milliseconds kLookInterval{20};

void requireCaller()
{
    if (const auto* scope = CancellationScope::current(); scope && scope->isCancelled())
        throw changeStopped();
}

void awaitUpdate(Endpoints& endpoints, const std::string& name, const std::optional<EndpointChange>& change)
{
    std::promise<std::exception_ptr> promise;
    auto outcome = promise.get_future();
    auto update = callOnMainThread([&] {
        return std::make_unique<EndpointUpdate>(
            endpoints, name, change,
            [&promise](const std::exception_ptr& failure) { promise.set_value(failure); });
    });
    const auto destroy = qScopeGuard([&] { callOnMainThread([&] { update.reset(); }); });
    while (outcome.wait_for(kLookInterval) != std::future_status::ready)
        requireCaller();
    if (const auto failure = outcome.get())
        std::rethrow_exception(failure);
}

} // namespace

Error changeStopped()
{
    return {ErrorCode::Conflict, Tr::tr("It was stopped before the endpoint had taken the change.")};
}

EndpointUpdate::EndpointUpdate(Endpoints& endpoints, std::string name, std::optional<EndpointChange> change,
                               Done done)
    : m_endpoints(endpoints), m_name(std::move(name)), m_change(std::move(change)), m_done(std::move(done))
{
    m_nextLook.setSingleShot(true);
    m_nextLook.callOnTimeout([this] { guarded([this] { look(); }); });
    m_nextLook.start(0);
}

EndpointUpdate::~EndpointUpdate()
{
    takeBack();
}

void EndpointUpdate::takeBack() noexcept
{
    try {
        if (std::exchange(m_proposed, false))
            m_endpoints.settle(m_name, false);
    } catch (const std::exception& error) {
        std::fprintf(stderr, "The change to %s could not be taken back: %s\n", m_name.c_str(), error.what());
    }
}

void EndpointUpdate::look()
{
    // One change at a time is made to an endpoint.
    if (m_change && !m_proposed && !m_endpoints.isChanging(m_name)) {
        m_proposed = true;
        m_endpoints.propose(m_name, *m_change);
    }
    if ((m_change && !m_proposed) || m_endpoints.isPreparing(m_name)) {
        m_nextLook.start(kLookInterval);
        return;
    }
    m_listeningSince = m_listeningSince > 0 ? m_listeningSince : now();
    const EndpointConfig config = m_endpoints.config(m_name);
    runInBackground(
        this, [config] { return frontStatus(config); },
        [this, generation = config.generation](const Result<std::optional<FrontStatus>>& status) {
            guarded([&] { judge(generation, status ? *status : std::nullopt); });
        },
        Lane::Waiting);
}

void EndpointUpdate::judge(const std::string& generation, const std::optional<FrontStatus>& status)
{
    if (status && status->generation == generation) {
        if (m_proposed)
            m_endpoints.settle(m_name, true);
        m_proposed = false;
        finish(nullptr);
        return;
    }
    if (status && status->refused && status->refused->generation == generation)
        throw badInput(status->refused->problem);
    // The process that had the port may need this long to leave.
    constexpr double kSecondsToListen = 3;
    const std::string failure = m_endpoints.failureOf(m_name);
    if (!status && now() > m_listeningSince + (failure.empty() ? 30 : kSecondsToListen))
        throw badInput(Tr::tr("The endpoint does not start. %1", failure));
    if (status)
        m_listeningSince = now();
    // A language model may take minutes.
    m_nextLook.start(status && !status->progress.empty() ? 5 * kLookInterval : kLookInterval);
}

void EndpointUpdate::guarded(const std::function<void()>& step)
{
    try {
        step();
    } catch (const std::exception&) {
        takeBack();
        finish(std::current_exception());
    }
}

void EndpointUpdate::finish(const std::exception_ptr& failure)
{
    if (!std::exchange(m_over, true))
        m_done(failure);
}

void changeEndpoint(Endpoints& endpoints, const std::string& name, const EndpointChange& change)
{
    awaitUpdate(endpoints, name, change);
}

void awaitStoredState(Endpoints& endpoints, const std::string& name)
{
    try {
        callOnMainThread([&] { endpoints.refresh(); });
        awaitUpdate(endpoints, name, std::nullopt);
    } catch (const Error&) {
        return;
    }
}

void betweenChanges(Endpoints& endpoints, const std::string& name, const std::function<void()>& action)
{
    const auto tryNow = [&] {
        if (endpoints.isChanging(name))
            return false;
        action();
        return true;
    };
    for (; !callOnMainThread(tryNow); std::this_thread::sleep_for(kLookInterval))
        requireCaller();
}

} // namespace trainyard
