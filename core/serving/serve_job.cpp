#include "serving/front.h"
#include "serving/jobs.h"

#include <csignal>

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

} // namespace

void serveEndpoint(const WorkerJob& job)
{
    constexpr double kSecondsToFinish = 5;
    prepareProcess();
    auto config = job.option("config").get<EndpointConfig>();
    if (config.standalone && config.settings.at("open") != true) {
        config.token = environmentValue("TRAINYARD_ENDPOINT_TOKEN");
        if (config.token.empty())
            throw badInput("TRAINYARD_ENDPOINT_TOKEN is not set.");
    }
    EventLoop loop;
    Front front(loop);
    loop.listen(config.setting<std::string>("host"), config.setting<int>("port"),
                {std::bind_front(&Front::admit, &front), std::bind_front(&Front::handle, &front)});
    front.configure(config);

    const auto leave = [&] {
        loop.stopListening();
        loop.every(std::chrono::milliseconds(20), [&, deadline = now() + kSecondsToFinish] {
            front.flushLog();
            // Threads that talk to a user's server may still be running.
            if (front.traffic().isIdle() || now() > deadline)
                std::_Exit(0);
        });
    };
    const auto reload = [&](std::string_view news) {
        if (news.empty())
            leave();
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
