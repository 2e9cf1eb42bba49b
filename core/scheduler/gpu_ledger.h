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
    double memory = 0;                    // of each; 0 takes them whole
    std::optional<std::string> selection; // as CUDA_VISIBLE_DEVICES
    bool joined = false;                  // they work together, which slices of a card cannot
    bool builtIn = false;                 // for the CUDA worker
    bool seesFree = false;                // it asks for none, and may use those that nobody holds

    static GpuDemand of(const Step& step);
};

// The CPUs that a step gets which says nothing of them: no more than its GPUs' part of the machine's.
int cpusBesideGpus(int wanted, int gpus, int machineCpus, const Json& reading);

// What other programs had of each GPU when no step held it. While one does, a reading cannot tell them apart.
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
        int present = 0;     // that could ever serve the demand
        Strings filled;      // of those, the indices of the ones that another program has filled
        Strings available;   // UUIDs, the best first
        Strings shared;      // UUIDs of those that only shares keep from it
        std::string refusal; // why none could, if it is not their number
    };

    explicit GpuLedger(OutsideGpuUse outside = {}) : m_outside(std::move(outside)) {}

    void hold(const Strings& uuids, double memory);
    // A command that holds none may be about to use it, so it is offered last.
    void expectUse(const std::string& uuid) { m_expected.insert(uuid); }
    // Its reading may still show the memory of a step that has ended.
    void distrust(const std::string& uuid) { m_distrusted.insert(uuid); }

    Strings held() const { return keysOf(m_reserved); }
    Offer offer(const Json& reading, const GpuDemand& demand) const;
    // For a demand that sees the free GPUs. Nothing if none of those that it would see is held.
    std::optional<Strings> freeView(const Json& reading, const GpuDemand& demand) const;

private:
    OutsideGpuUse m_outside;
    std::map<std::string, double> m_reserved; // bytes; infinite for a whole one
    std::set<std::string> m_expected;
    std::set<std::string> m_distrusted;
};

} // namespace trainyard
