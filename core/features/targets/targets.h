#pragma once

#include "features/targets/compute_target.h"
#include "store/storage.h"

namespace trainyard {

// The workspace's targets, by name.
class Targets {
public:
    explicit Targets(Storage& storage);

    // Throws if no target has this name.
    std::shared_ptr<ComputeTarget> find(const std::string& name) const;
    const std::map<std::string, std::shared_ptr<ComputeTarget>>& all() const { return m_targets; }
    // Adds or replaces a target. Throws if that would change a target that steps are using.
    void define(const std::string& name, const std::string& kind, const Json& settings);
    void remove(const std::string& name);
    void setDrained(const std::string& name, bool drained);

private:
    void requireUnused(const std::string& name) const;

    Storage& m_storage;
    std::map<std::string, std::shared_ptr<ComputeTarget>> m_targets;
};

} // namespace trainyard
