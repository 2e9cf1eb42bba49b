#include "workers/training/ranks/meeting.h"

#include "base/process.h"
#include "workers/training/ranks/process_layout.h"

#include <torch/csrc/distributed/c10d/FileStore.hpp>
#include <torch/csrc/distributed/c10d/PrefixStore.hpp>
#include <torch/csrc/distributed/c10d/TCPStore.hpp>

namespace trainyard {
namespace {

const c10::intrusive_ptr<c10d::Store>& storeAtRankZero()
{
    // Never destroyed: its threads would be joined while the others may still be talking to it.
    static const auto* store = [] {
        c10d::TCPStoreOptions options;
        options.port = static_cast<std::uint16_t>(parseInteger(environmentValue("MASTER_PORT")).value_or(0));
        options.isServer = ProcessLayout::fromEnvironment().rank == 0;
        options.waitWorkers = false;
        options.timeout = std::chrono::hours(24);
        options.useLibUV = false;
        return new c10::intrusive_ptr<c10d::Store>(
            c10::make_intrusive<c10d::TCPStore>(environmentValue("MASTER_ADDR"), options));
    }();
    return *store;
}

} // namespace

bool spansNodes()
{
    return parseInteger(environmentValue("TRAINYARD_NODES")).value_or(1) > 1;
}

c10::intrusive_ptr<c10d::Store> meetingPlace(const std::string& name, int size)
{
    if (spansNodes())
        return c10::make_intrusive<c10d::PrefixStore>(name, storeAtRankZero());
    return c10::make_intrusive<c10d::FileStore>(name + ".rendezvous", size);
}

void leaveMeeting()
{
    const auto layout = ProcessLayout::fromEnvironment();
    c10d::Store& store = *storeAtRankZero();
    if (store.add("finishing", 1) == layout.size())
        store.set("finished", "all");
    store.wait({"finished"});
    // Rank 0 has the store, so it goes last.
    if (layout.rank != 0)
        store.set(phrase("left %1", layout.rank), "");
    for (int rank = 1; layout.rank == 0 && rank < layout.size(); ++rank)
        store.wait({phrase("left %1", rank)});
}

} // namespace trainyard
