#pragma once

#include "base/json.h"
#include "base/text.h"

#include <map>
#include <set>

namespace trainyard {

struct Step;

// What a step or an endpoint wants of one machine's GPUs.
struct GpuDemand {
    int count = 0;
    double memory = 0;                    // per GPU; 0 asks for whole GPUs
    std::optional<std::string> selection; // in the format of CUDA_VISIBLE_DEVICES
    bool joined = false;                  // the GPUs must work together, which MIG slices cannot
    bool builtIn = false;                 // for the CUDA worker
    bool seesFree = false;                // reserves no GPU, but may use those that nobody holds

    static GpuDemand of(const Step& step);
};

// Returns the CPU count of a step that does not specify one: `wanted`, but no greater a fraction of the
// machine's CPUs than it has of the GPUs.
int cpusBesideGpus(int wanted, int gpus, int machineCpus, const Json& reading);

// Remembers how much of each GPU other programs used when no step held it. While a step holds a GPU, a
// reading cannot tell the step's use from theirs.
class OutsideGpuUse {
public:
    void update(const Json& reading, const Strings& held);
    double of(const std::string& uuid) const { return m_shares.contains(uuid) ? m_shares.at(uuid) : 0; }

private:
    std::map<std::string, double> m_shares;
};

// Who holds how much of a machine's GPUs.
class GpuLedger {
public:
    struct Offer {
        int present = 0;     // how many GPUs could ever serve the demand
        Strings filled;      // the indices of those GPUs that another program has filled
        Strings available;   // UUIDs, the best first
        Strings shared;      // UUIDs of GPUs that are unavailable only because steps hold parts of them
        std::string refusal; // why a GPU is unsuitable, if the problem is not just their number
    };

    explicit GpuLedger(OutsideGpuUse outside = {}) : m_outside(std::move(outside)) {}

    void hold(const Strings& uuids, double memory);
    // A command that has reserved no GPU may be about to use this one, so it is offered last.
    void expectUse(const std::string& uuid) { m_expected.insert(uuid); }
    // Marks a GPU whose reading may still show the memory of a step that has ended.
    void distrust(const std::string& uuid) { m_distrusted.insert(uuid); }

    Strings held() const { return keysOf(m_reserved); }
    Offer offer(const Json& reading, const GpuDemand& demand) const;
    // Returns the GPUs that a demand with `seesFree` may see. Returns nothing if none has to be hidden.
    std::optional<Strings> freeView(const Json& reading, const GpuDemand& demand) const;

private:
    OutsideGpuUse m_outside;
    std::map<std::string, double> m_reserved; // bytes by UUID; infinite if the whole GPU is held
    std::set<std::string> m_expected;
    std::set<std::string> m_distrusted;
};

} // namespace trainyard
