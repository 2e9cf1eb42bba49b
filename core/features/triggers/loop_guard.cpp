#include "features/triggers/loop_guard.h"

#include "qt/tr.h"

namespace trainyard {
namespace {

std::string namesAround(TriggerStore& store, const Strings& chain, const std::string& start)
{
    Strings names;
    for (auto id = std::ranges::find(chain, start); id != chain.end(); ++id) {
        if (const auto trigger = store.find(*id))
            names.push_back(trigger->name);
    }
    names.push_back(store.trigger(start).name);
    return join(names, " → ");
}

} // namespace

void LoopGuard::trace(TriggerStore& store, const TriggerEvent& event, Firing& firing)
{
    std::set<std::string> suspects{firing.trigger};
    if (const auto cause = store.behindRun(event.causingRun)) {
        firing.chain = cause->chain;
        suspects.insert(cause->suspects.begin(), cause->suspects.end());
    }
    if (contains(firing.chain, firing.trigger)) {
        firing.state = FiringState::Skipped;
        firing.reason = Tr::tr("A loop: this trigger's own run led to the event (%1).",
                               namesAround(store, firing.chain, firing.trigger));
    }
    firing.chain.push_back(firing.trigger);

    if (event.happened > 0) {
        std::string ownRun;
        for (const auto& going : store.goingAt(event.happened)) {
            suspects.insert(going.suspects.begin(), going.suspects.end());
            if (contains(going.suspects, firing.trigger))
                ownRun = going.run;
        }
        if (ownRun.empty())
            m_suspectedRuns.clear();
        else
            m_suspectedRuns.insert(ownRun);
    }
    firing.suspects.assign(suspects.begin(), suspects.end());
}

} // namespace trainyard
