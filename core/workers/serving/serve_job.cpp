#include "workers/serving/front.h"
#include "workers/serving/jobs.h"

#include <csignal>
#include <fcntl.h>

#include <sys/resource.h>
#include <unistd.h>

namespace trainyard {
namespace {

void prepareProcess()
{
    // The engine has blocked these, and replicas are not waited for.
    sigset_t none;
    sigemptyset(&none);
    ::sigprocmask(SIG_SETMASK, &none, nullptr);
    std::signal(SIGCHLD, SIG_IGN);
    std::signal(SIGPIPE, SIG_IGN);
    rlimit files{};
    ::getrlimit(RLIMIT_NOFILE, &files);
    files.rlim_cur = files.rlim_max;
    ::setrlimit(RLIMIT_NOFILE, &files);
}

// The process of a killed engine is still answering. It gives the port up at once when it is told to leave.
FileDescriptor relievePredecessor(const EndpointConfig& config)
{
    FileDescriptor file = openFile(fs::path(config.folder) / kFrontLockFile, O_RDWR | O_CREAT, 0600);
    const struct flock whole{.l_type = F_WRLCK, .l_whence = SEEK_SET};
    if (struct flock holder = whole;
        ::fcntl(file.get(), F_GETLK, &holder) == 0 && holder.l_type != F_UNLCK && holder.l_pid > 0)
        ::kill(holder.l_pid, SIGTERM);
    ::fcntl(file.get(), F_SETLKW, &whole);
    return file;
}

} // namespace

void serveEndpoint(const WorkerJob& job)
{
    prepareProcess();
    auto config = job.option("config").get<EndpointConfig>();
    if (config.standalone && config.settings.at("open") != true) {
        config.token = environmentValue("TRAINYARD_ENDPOINT_TOKEN");
        if (config.token.empty())
            throw badInput("TRAINYARD_ENDPOINT_TOKEN is not set.");
    }
    EventLoop loop;
    Front front(loop);
    FileDescriptor turn = config.standalone ? FileDescriptor() : relievePredecessor(config);
    loop.listen(
        config.setting<std::string>("host"), config.setting<int>("port"),
        {std::bind_front(&Front::admit, &front), std::bind_front(&Front::handle, &front), Front::reshape});
    front.configure(config);

    const auto leave = [&] {
        loop.stopListening();
        front.flushLog();
        turn = {};
        const bool generates = std::ranges::any_of(front.traffic().shares(), [](const Traffic::Share& share) {
            return share.deployment->model().language;
        });
        loop.every(std::chrono::milliseconds(20), [&, deadline = now() + (generates ? kSlotSeconds : 5)] {
            front.flushLog();
            if (front.traffic().isIdle() || now() > deadline)
                std::_Exit(0);
        });
    };
    const auto reload = [&](std::string_view news) {
        if (news.empty())
            loop.every(std::chrono::seconds(1), [&] {
                // The engine is gone. So is the endpoint, once its folder is.
                if (turn && !fs::exists(job.text("file")))
                    leave();
            });
        else
            front.configure(parseJson(readFile(job.text("file")), "The job")
                                .at("with")
                                .at("config")
                                .get<EndpointConfig>());
    };
    loop.onStopSignal(leave);
    const auto following = config.standalone ? nullptr : loop.follow(STDIN_FILENO, reload);
    loop.run();
}

} // namespace trainyard
