#include "workers/agent/depot_server.h"

#include "base/process.h"
#include "base/process_table.h"
#include "protocol/container_labels.h"
#include "protocol/depot_wire.h"
#include "workers/agent/samplers.h"

#include <csignal>
#include <memory>

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

namespace trainyard {
namespace {

// False if the tree holds anything that its step or somebody else could still change.
bool linkTree(const fs::path& from, const fs::path& to)
{
    const auto status = fs::symlink_status(from);
    if (fs::is_regular_file(status)) {
        const bool executable = (status.permissions() & fs::perms::owner_exec) != fs::perms::none;
        return fs::hard_link_count(from) == 1 && ::link(from.c_str(), to.c_str()) == 0 &&
               ::chmod(to.c_str(), executable ? 0555 : 0444) == 0;
    }
    return fs::is_directory(status) && fs::create_directory(to) &&
           std::all_of(fs::directory_iterator(from), {}, [&](const fs::directory_entry& entry) {
               return linkTree(entry.path(), to / entry.path().filename());
           });
}

class DepotServer {
public:
    explicit DepotServer(const fs::path& folder) : m_root(fs::absolute(folder)) {}

    [[noreturn]] void serve()
    {
        m_wire.send({{"version", kDepotWireVersion}, {"folder", m_root.native()}});
        for (;;) {
            const DepotWire::Message request = m_wire.receive();
            while (::waitpid(-1, nullptr, WNOHANG) > 0) {
            }
            try {
                answer(request.head.at("do"), request.head, request.body);
            } catch (const std::exception& error) {
                if (Error::from(error).code() == ErrorCode::Unreachable)
                    throw;
                m_wire.send({{"error", error.what()}});
            }
        }
    }

private:
    void answer(const std::string& verb, const Json& request, const std::string& body)
    {
        const fs::path path = pathInside(m_root, request.value("name", ""));
        if (verb == "read") {
            m_wire.send({}, readRange(path, request.at("offset"), request.at("count")));
        } else if (verb == "get") {
            const bool found = fs::exists(path);
            m_wire.send(found);
            if (found)
                m_wire.sendTree(path);
        } else {
            m_wire.send(resultOf(verb, path, request, body));
        }
    }

    Json resultOf(const std::string& verb, const fs::path& path, const Json& request, const std::string& body)
    {
        Json result;
        if (verb == "missing") {
            for (const auto& name : request.at("names")) {
                if (!fs::exists(pathInside(m_root, name)))
                    result.push_back(name);
            }
        } else if (verb == "list") {
            for (const auto& file : stampsBelow(path))
                result.push_back({file.name, file.size, file.modified});
        } else if (verb == "put") {
            place(path, [&](const fs::path& draft) { m_wire.receiveTree(draft); });
        } else if (verb == "write") {
            place(path, [&](const fs::path& draft) { writeFile(draft, body, 0600); });
        } else if (verb == "keep") {
            keep(pathInside(m_root, request.at("output")), path);
        } else if (verb == "remove") {
            remove(path);
        } else if (verb == "run") {
            result = run(request.at("arguments"), request.at("seconds"));
        } else if (verb == "reading") {
            result = reading();
        } else if (verb == "start") {
            start(path, request);
        } else if (verb == "phase") {
            result = phase(path, request.at("id"));
        } else if (verb == "kill") {
            killAll(request.at("id"));
            removeContainers(kNodeVariable, request.at("id"));
        } else {
            throw badInput(phrase("The agent does not know '%1'.", verb));
        }
        return result;
    }

    void place(const fs::path& path, const std::function<void(const fs::path&)>& make) const
    {
        const TemporaryPath draft(m_root);
        make(draft.path());
        // Another connection's remove() may take an empty parent away in between.
        for (int triesLeft = 5;; --triesLeft) {
            std::error_code raced;
            fs::create_directories(path.parent_path(), raced);
            // A folder that is in the way has the same content.
            if (::rename(draft.path().c_str(), path.c_str()) == 0 || errno == ENOTEMPTY || errno == EEXIST)
                return;
            if (errno != ENOENT || triesLeft == 0)
                throw systemError("write", path);
        }
    }

    void keep(const fs::path& output, const fs::path& artifact) const
    {
        const TemporaryPath links(m_root);
        if (!fs::exists(artifact) && linkTree(output, links.path()))
            place(artifact, [&](const fs::path& draft) { fs::rename(links.path(), draft); });
    }

    void remove(const fs::path& path) const
    {
        if (path == m_root)
            throw badInput("The depot itself is not removed.");
        {
            // So that nobody finds a part of it.
            const TemporaryPath gone(m_root);
            ::rename(path.c_str(), gone.path().c_str());
        }
        removeTree(path);
        for (fs::path parent = path.parent_path(); parent != m_root && ::rmdir(parent.c_str()) == 0;)
            parent = parent.parent_path();
    }

    static Json run(Strings arguments, int seconds)
    {
        const auto program = findProgram(arguments.at(0), environmentValue("PATH"));
        if (!program)
            throw badInput(
                phrase("There is no '%1' on the PATH (%2).", arguments[0], environmentValue("PATH")));
        arguments[0] = *program;
        const auto outcome =
            runToEnd({arguments, currentEnvironment(), fs::current_path()}, std::chrono::seconds(seconds));
        return {{"code", outcome.exitCode}, {"output", outcome.output}};
    }

    Json reading()
    {
        if (!m_sampler)
            m_sampler = std::make_unique<HostSampler>();
        Json sample = m_sampler->sample();
        sample["disk_free"] = fs::space(m_root).available;
        return sample;
    }

    // `note` tells which process the node is, and that there has been one.
    void start(const fs::path& note, const Json& request) const
    {
        const auto file = openFile(note, O_WRONLY | O_CREAT | O_APPEND);
        ::flock(file.get(), LOCK_EX);
        if (sizeOrZero(note) > 0)
            return;
        Command command{{"/bin/sh", "-c", request.at("script")}, currentEnvironment(), fs::current_path()};
        command.environment["TRAINYARD_DEPOT"] = m_root;
        command.environment["TRAINYARD_NODE"] = plainText(request.at("node"));
        command.environment[kNodeVariable] = request.at("id");
        const int pid = startDetached(command, openFile("/dev/null", O_WRONLY));
        writeAll(file, jsonText({{"pid", pid}, {"identity", processIdentity(pid)}}), note);
    }

    static std::string phase(const fs::path& note, const std::string& id)
    {
        const Json node = Json::parse(readRange(note, 0, 4096), nullptr, false);
        if (!node.contains("pid"))
            return "absent";
        const std::string identity = processIdentity(node.at("pid"));
        const bool alive = !identity.empty() && identity == plainText(node.at("identity"));
        // It has not ended while anything of it could still hold a GPU.
        return alive || killAll(id) ? "running" : "ended";
    }

    // Returns whether there were any.
    static bool killAll(const std::string& id)
    {
        const auto processes = processesWithVariable(phrase("%1=%2", kNodeVariable, id));
        for (const int pid : processes)
            ::kill(pid, SIGKILL);
        return !processes.empty();
    }

    fs::path m_root;
    DepotWire m_wire{STDIN_FILENO, STDOUT_FILENO, -1};
    std::unique_ptr<HostSampler> m_sampler;
};

} // namespace

int serveDepot(const fs::path& folder)
{
    std::signal(SIGPIPE, SIG_IGN);
    try {
        DepotServer(folder).serve();
    } catch (const Error& error) {
        if (error.code() != ErrorCode::Unreachable)
            throw;
    }
    return 0;
}

} // namespace trainyard
