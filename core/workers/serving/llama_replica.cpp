#include "workers/serving/server_replica.h"

#include <fcntl.h>
#include <sys/stat.h>

namespace trainyard {
namespace {

// Before its first start, a model may have to be downloaded and converted.
constexpr double kSecondsToPrepare = 6 * 3600;
constexpr auto kSocketName = "llama.sock";

// A folder that only this user can enter, for the server's socket.
class SocketFolder {
public:
    SocketFolder()
    {
        if (::mkdir(path().c_str(), 0700) != 0)
            throw systemError("create", path());
        m_descriptor = openFile(path(), O_PATH | O_DIRECTORY);
    }

    const fs::path& path() const { return m_path.path(); }
    // The folder's own path may be too long for a socket's address.
    std::string socket() const { return phrase("/proc/self/fd/%1/%2", m_descriptor.get(), kSocketName); }

private:
    TemporaryPath m_path{fs::temp_directory_path()};
    FileDescriptor m_descriptor;
};

class LlamaReplica : public ServerReplica {
public:
    LlamaReplica(EventLoop& loop, const EndpointConfig& config, const ServedModel& model, Events events,
                 std::unique_ptr<SocketFolder> folder)
        : ServerReplica(
              loop, config, std::move(events),
              {.address = {folder->socket()}, .healthRoute = "/props", .secondsToStart = kSecondsToPrepare}),
          m_folder(std::move(folder))
    {
        const Environment secrets = secretVariables(config);
        const fs::path job = writeJob({.uses = "endpoint.llama",
                                       .with = {{"settings", config.settings}, {"socket", kSocketName}},
                                       .inputs = {{"model", {model.path}}}});
        Command command{
            {"", m_folder->path(), siblingProgram("trainyard-endpoint"), job}, secrets, m_folder->path()};
        command.environment.merge(currentEnvironment());
        startServer(config, command, secrets);
    }

    std::optional<double> cacheUsage() const override
    {
        double tokens = 0;
        for (const auto& request : inFlight())
            tokens += static_cast<double>(request.generation->tokensInSlots());
        return m_capacity > 0 ? std::optional(tokens / m_capacity) : std::nullopt;
    }

    std::string progress() const override { return hasBeenReady() ? "" : lastLogLine(); }

private:
    std::string bodyOf(Generation& generation) const override { return generation.bodyForLlama(); }

    void noteHealth(const Json& answer) override
    {
        const Json& context = member(member(answer, "default_generation_settings"), "n_ctx");
        const Json& slots = member(answer, "total_slots");
        if (context.is_number() && slots.is_number())
            m_capacity = context.get<double>() * slots.get<double>();
    }

    std::unique_ptr<SocketFolder> m_folder;
    double m_capacity = 0; // the tokens that all slots together can hold
};

} // namespace

std::shared_ptr<Replica> startLlamaServer(EventLoop& loop, const EndpointConfig& config,
                                          const ServedModel& model, Replica::Events events)
{
    return std::make_shared<LlamaReplica>(loop, config, model, std::move(events),
                                          std::make_unique<SocketFolder>());
}

} // namespace trainyard
