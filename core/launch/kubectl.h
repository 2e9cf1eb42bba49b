#pragma once

#include "base/json.h"
#include "base/text.h"

namespace trainyard {

// Accesses one cluster and namespace through kubectl, which supports every login method of a kubeconfig.
class Kubectl {
public:
    // `place` has a target's settings `kubernetes`, `namespace` and `kubeconfig`.
    explicit Kubectl(Json place) : m_place(std::move(place)) {}

    // Returns the three settings resolved to their current values, so that a later
    // `kubectl config use-context` does not redirect the target.
    Json pinned() const;

    std::string run(const Strings& arguments) const;
    Json itemsOf(Strings arguments) const;

private:
    Json jsonOf(const Strings& arguments) const;

    Json m_place;
};

} // namespace trainyard
