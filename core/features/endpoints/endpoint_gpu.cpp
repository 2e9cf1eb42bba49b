#include "features/endpoints/endpoint_gpu.h"

#include "base/units.h"
#include "pipeline/compute.h"
#include "protocol/gpu_selection.h"
#include "protocol/worker_programs.h"
#include "qt/tr.h"

#include <fcntl.h>

namespace trainyard {
namespace {

std::optional<double> gpuWantedBy(const Json& settings)
{
    if (member(settings, "gpu") != true)
        return std::nullopt;
    return parseBytes(settings.value("gpu_memory", "")).value_or(0);
}

} // namespace

void EndpointGpu::recover(const fs::path& frontJob)
{
    const FileDescriptor lock(
        ::open((frontJob.parent_path() / kFrontLockFile).c_str(), O_RDONLY | O_CLOEXEC));
    struct flock holder{.l_type = F_WRLCK, .l_whence = SEEK_SET};
    if (!lock || ::fcntl(lock.get(), F_GETLK, &holder) != 0 || holder.l_type == F_UNLCK)
        return;
    const Json job = Json::parse(readRange(frontJob, 0, SIZE_MAX), nullptr, false);
    const Json& settings = member(member(member(job, "with"), "config"), "settings");
    if (!member(settings, "gpu_variables").contains("TRAINYARD_GPU_UUIDS"))
        return;
    m_wanted = gpuWantedBy(settings);
    m_uuid = settings.at("gpu_variables").at("TRAINYARD_GPU_UUIDS");
    m_ticket = m_queue.claim({.gpus = {.count = 1, .memory = m_wanted.value_or(0)}}, {m_uuid});
}

bool EndpointGpu::follow(const EndpointConfig& config)
{
    const auto wanted = gpuWantedBy(config.settings);
    if (std::exchange(m_wanted, wanted) != wanted) {
        m_queue.release(std::exchange(m_ticket, 0));
        // Its replicas stay where they are.
        const auto same = m_uuid.empty() ? gpuSelectionIn(currentEnvironment()) : m_uuid;
        m_uuid = m_delay = m_refusal = "";
        const bool builtIn = !config.hasOwnServer() && !config.servesLanguage();
        const auto granted = [this, builtIn](const Json& placement) {
            m_delay.clear();
            m_uuid = placement.at("gpus").at(0);
            if (builtIn && !hasCudaWorker())
                m_refusal = kNoCudaWorker;
            m_answered();
        };
        const auto refused = [this](const std::string& reason) {
            m_refusal = Tr::tr("The endpoint %1", reason);
            m_answered();
        };
        // Ahead of any step, since callers are waiting.
        constexpr int kPriority = 1001;
        if (wanted)
            m_ticket = m_queue.request(
                {.gpus = {.count = 1, .memory = *wanted, .selection = same, .builtIn = builtIn},
                 .priority = kPriority},
                {granted, [this](const std::string& reason) { m_delay = reason; }, refused});
        m_queue.dispatch();
    }
    return !wanted || (!m_uuid.empty() && m_refusal.empty());
}

Json EndpointGpu::variables() const
{
    Json variables = Json::object();
    if (!m_uuid.empty())
        variables = {{"CUDA_VISIBLE_DEVICES", m_uuid}, {"TRAINYARD_GPU_UUIDS", m_uuid}};
    if (m_wanted && *m_wanted > 0)
        variables.update(gpuShareVariables(*m_wanted));
    return variables;
}

} // namespace trainyard
