#pragma once

#include "base/text.h"

#include <functional>

// Between finding an artifact and storing a row that names it, only this record protects it from collection.
// It covers the last day of this process, and any thread may use it.
namespace trainyard {

void noteArtifactUse(const std::string& digest);
// Calls `action` unless the artifact is held, or was used at that time or later. No use begins meanwhile.
void unlessUsedSince(const std::string& digest, double time, const std::function<void()>& action);

// Keeps them from any collection while a client uploads. A hold that nobody releases ends when the engine has
// used no artifact of it for an hour.
void holdArtifacts(const std::string& hold, const Strings& digests);

// Releases that hold, if there is one, at the end of its life.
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
