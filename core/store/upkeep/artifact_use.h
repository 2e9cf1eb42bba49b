#pragma once

#include "base/text.h"

#include <functional>

// Protects an artifact from garbage collection between finding it and storing a row that names it. Nothing
// else does so. This process remembers uses for a day. Any thread may call it.
namespace trainyard {

void noteArtifactUse(const std::string& digest);
// Calls `action` unless the artifact is held, or was used at that time or later. No use begins meanwhile.
void unlessUsedSince(const std::string& digest, double time, const std::function<void()>& action);

// Protects the artifacts from garbage collection while a client uploads. A hold that nobody releases expires
// when the engine has used none of its artifacts for an hour.
void holdArtifacts(const std::string& hold, const Strings& digests);

// Releases the hold, if there is one, when this object is destroyed.
class HoldRelease {
public:
    explicit HoldRelease(std::string hold) : m_hold(std::move(hold)) {}
    HoldRelease(const HoldRelease&) = delete;
    HoldRelease& operator=(const HoldRelease&) = delete;
    ~HoldRelease();

private:
    std::string m_hold;
};

} // namespace trainyard
