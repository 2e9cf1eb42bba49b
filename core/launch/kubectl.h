#pragma once

#include "base/json.h"
#include "base/text.h"

namespace trainyard {

// One cluster and namespace, through kubectl, which knows every way of logging in that a kubeconfig can name.
class Kubectl {
public:
    // `place` has a target's settings `kubernetes`, `namespace` and `kubeconfig`.
    explicit Kubectl(Json place) : m_place(std::move(place)) {}

    // With all three as they are now, so that a later `kubectl config use-context` moves nothing.
    Json pinned() const;

    std::string run(const Strings& arguments) const;
    Json itemsOf(Strings arguments) const;

private:
    Json jsonOf(const Strings& arguments) const;

    Json m_place;
};

} // namespace trainyard
