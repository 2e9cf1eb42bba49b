#include "workers/training/ranks/peer_watch.h"

#include "base/text.h"
#include "protocol/worker_job.h"
#include "workers/training/ranks/meeting.h"
#include "workers/training/ranks/stop_signal.h"

#include <condition_variable>
#include <mutex>

#include <fcntl.h>
#include <unistd.h>

namespace trainyard {
namespace {

using namespace std::chrono_literals;

constexpr auto kFile = "ranks.lock";
constexpr char kRunning = 'r';
constexpr char kFinished = 'f';
// The engine names the process that ends first, so the survivors let it get there before they end.
constexpr auto kHeadStart = 2s;

struct flock lockOn(int rank)
{
    return {.l_type = F_WRLCK, .l_whence = SEEK_SET, .l_start = rank, .l_len = 1};
}

} // namespace

PeerWatch::PeerWatch(const ProcessLayout& layout) : m_layout(layout)
{
    if (layout.size() == 1 || spansNodes())
        return;
    m_file = openFile(kFile, O_RDWR | O_CREAT);
    if (struct flock lock = lockOn(layout.rank); ::fcntl(m_file.get(), F_OFD_SETLK, &lock) != 0)
        throw systemError("lock", kFile);
    mark(kRunning);
    m_watcher = std::jthread([this](const std::stop_token& leaving) {
        std::mutex mutex;
        std::unique_lock held(mutex);
        std::condition_variable_any pause;
        constexpr auto kInterval = 100ms;
        for (auto sinceDeath = 0ms;
             !pause.wait_for(held, leaving, kInterval, [&] { return leaving.stop_requested(); });) {
            const int dead = deadRank();
            if (dead < 0)
                continue;
            sinceDeath += kInterval;
            if (sinceDeath >= kHeadStart || (stopRequested() && sinceDeath > kInterval)) {
                logLine(phrase("%1Rank %2 has ended, so this one cannot go on.", kWorkerErrorPrefix, dead));
                ::_exit(1);
            }
        }
    });
}

void PeerWatch::mark(char state) const
{
    if (::pwrite(m_file.get(), &state, 1, m_layout.rank) != 1)
        throw systemError("write", kFile);
}

std::string PeerWatch::states() const
{
    std::string bytes(static_cast<std::size_t>(m_layout.size()), '\0');
    return ::pread(m_file.get(), bytes.data(), bytes.size(), 0) < 0 ? std::string(bytes.size(), '\0') : bytes;
}

// -1 if there is none.
int PeerWatch::deadRank() const
{
    const std::string before = states();
    for (int rank = 0; rank < m_layout.size(); ++rank) {
        const auto place = static_cast<std::size_t>(rank);
        struct flock lock = lockOn(rank);
        if (rank != m_layout.rank && before[place] == kRunning &&
            ::fcntl(m_file.get(), F_OFD_GETLK, &lock) == 0 && lock.l_type == F_UNLCK &&
            states()[place] == kRunning)
            return rank;
    }
    return -1;
}

void PeerWatch::finishTogether()
{
    if (spansNodes())
        leaveMeeting();
    if (!m_file)
        return;
    mark(kFinished);
    while (states().find_first_not_of(kFinished) != std::string::npos)
        std::this_thread::sleep_for(2ms);
}

void PeerWatch::blameBrokenLink(std::string_view cause)
{
    std::this_thread::sleep_for(kHeadStart * 2);
    throw Error(ErrorCode::Internal, phrase("The connection between the ranks failed: %1", cause));
}

} // namespace trainyard
