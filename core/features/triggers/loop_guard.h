#pragma once

#include "features/triggers/event_source.h"
#include "store/trigger_store.h"

#include <set>

namespace trainyard {

// Keeps one trigger from feeding itself, directly or through others. A loop of known causes is cut at once.
// Who wrote a file cannot be known, so there it counts how many of the trigger's own runs in a row saw a file
// appear.
class LoopGuard {
public:
    // Fills in the firing's chain and suspects, and skips it if it closes a loop.
    void trace(TriggerStore& store, const TriggerEvent& event, Firing& firing);
    std::size_t suspectedRounds() const { return m_suspectedRuns.size(); }

private:
    std::set<std::string> m_suspectedRuns;
};

} // namespace trainyard
