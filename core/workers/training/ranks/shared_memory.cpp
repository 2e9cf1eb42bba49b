#include "workers/training/ranks/shared_memory.h"

#include "base/text.h"
#include "model_format/data_order.h"
#include "workers/training/mapping.h"

#include <atomic>
#include <climits>
#include <thread>

#include <fcntl.h>
#include <linux/futex.h>
#include <sched.h>
#include <sys/syscall.h>
#include <unistd.h>

namespace trainyard {
namespace {

using namespace std::chrono_literals;

constexpr auto kAddressFile = "shared_memory.rendezvous";
constexpr std::size_t kSlotBytes = 256 << 10;

// At the start of the memory. Two slots for each rank follow, used in turn, so that a rank may write its next
// piece while others still read its last.
struct Barrier {
    alignas(64) std::atomic<int> arrived;
    alignas(64) std::atomic<int> generation;
    std::atomic<int> sleepers;
};

int usableCpus()
{
    cpu_set_t cpus;
    return ::sched_getaffinity(0, sizeof cpus, &cpus) == 0 ? CPU_COUNT(&cpus) : 1;
}

// The memory has no name, so no crash leaves it behind. The others open it through rank 0's descriptor.
FileDescriptor openMemory(int rank, std::size_t bytes)
{
    if (rank > 0) {
        while (!fs::exists(kAddressFile))
            std::this_thread::sleep_for(2ms);
        return openFile(readFile(kAddressFile), O_RDWR);
    }
    FileDescriptor memory(::memfd_create("trainyard-ranks", MFD_CLOEXEC));
    if (!memory || ::ftruncate(memory.get(), static_cast<off_t>(bytes)) != 0)
        throw systemError("create", "shared memory");
    replaceFile(kAddressFile, phrase("/proc/%1/fd/%2", ::getpid(), memory.get()));
    return memory;
}

} // namespace

SharedMemoryGroup::SharedMemoryGroup(int rank, int size)
    : m_rank(rank), m_size(size), m_spins(size <= usableCpus())
{
    const std::size_t bytes = sizeof(Barrier) + 2 * kSlotBytes * static_cast<std::size_t>(size);
    const FileDescriptor memory = openMemory(rank, bytes);
    m_memory = mapFile(memory, bytes, PROT_READ | PROT_WRITE, "shared memory");
    waitForAll();
    if (rank == 0)
        fs::remove(kAddressFile);
}

void SharedMemoryGroup::waitForAll()
{
    auto& barrier = *reinterpret_cast<Barrier*>(m_memory.get());
    const int generation = barrier.generation;
    if (++barrier.arrived == m_size) {
        barrier.arrived = 0;
        ++barrier.generation;
        if (barrier.sleepers > 0)
            ::syscall(SYS_futex, &barrier.generation, FUTEX_WAKE, INT_MAX);
        return;
    }
    // Waking takes longer than a small network's step. std::atomic::wait does not work across processes.
    const auto sleepAt = std::chrono::steady_clock::now() + (m_spins ? 200us : 0us);
    while (barrier.generation == generation) {
        if (std::chrono::steady_clock::now() < sleepAt)
            continue;
        ++barrier.sleepers;
        ::syscall(SYS_futex, &barrier.generation, FUTEX_WAIT, generation, nullptr);
        --barrier.sleepers;
    }
}

template <typename Value>
void SharedMemoryGroup::sumPiece(std::span<Value> values)
{
    const auto slot = [&, turn = m_pieces++ % 2](int rank) {
        return reinterpret_cast<Value*>(m_memory.get() + sizeof(Barrier) +
                                        (2 * static_cast<std::size_t>(rank) + turn) * kSlotBytes);
    };
    Value* const own = values.data();
    const auto addUp = [&](Share part) {
        std::copy_n(slot(0) + part.start, part.count, own + part.start);
        for (int rank = 1; rank < m_size; ++rank)
            std::transform(own + part.start, own + part.start + part.count, slot(rank) + part.start,
                           own + part.start, std::plus());
    };
    std::ranges::copy(values, slot(m_rank));
    waitForAll();
    if (m_size == 2 || values.size_bytes() < kSlotBytes / 4) {
        addUp({0, std::ssize(values)});
        return;
    }
    // Each rank adds up one part and fetches the others, so its work does not grow with their number.
    const Share mine = Share::of(std::ssize(values), m_rank, m_size);
    addUp(mine);
    std::copy_n(own + mine.start, mine.count, slot(m_rank) + mine.start);
    waitForAll();
    for (int rank = 0; rank < m_size; ++rank) {
        const Share part = Share::of(std::ssize(values), rank, m_size);
        std::copy_n(slot(rank) + part.start, part.count, own + part.start);
    }
}

template <typename Value>
void SharedMemoryGroup::sum(std::span<Value> values)
{
    constexpr std::size_t kPiece = kSlotBytes / sizeof(Value);
    for (std::size_t start = 0; start < values.size(); start += kPiece)
        sumPiece(values.subspan(start, std::min(kPiece, values.size() - start)));
}

template void SharedMemoryGroup::sum(std::span<float>);
template void SharedMemoryGroup::sum(std::span<double>);

} // namespace trainyard
