#pragma once

#include "store/storage.h"

#include <QObject>

#include <map>
#include <set>

namespace trainyard {

// Checks the files of the models that endpoints are about to serve, and learns their signatures. It belongs
// to the main thread.
class ModelChecks : public QObject {
public:
    struct Verdict {
        bool intact = false;
        std::string unloadable; // why it has no signature
    };

    // While `checked` is called, verdictOn() knows the new verdict.
    ModelChecks(const Storage& storage, std::function<void()> checked)
        : m_storage(storage), m_checked(std::move(checked))
    {
    }

    // Returns nothing if the check takes long, and goes on with it in the background. A user's own server
    // needs no signature.
    std::optional<Verdict> verdictOn(const std::string& digest, bool needsSignature);

private:
    using Question = std::pair<std::string, bool>;

    const Storage& m_storage;
    std::function<void()> m_checked;
    std::set<Question> m_underWay;
    std::map<Question, Verdict> m_verdicts; // until no check is under way
};

} // namespace trainyard
