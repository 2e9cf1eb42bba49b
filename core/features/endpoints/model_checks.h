#pragma once

#include "store/artifact_store.h"

#include <QObject>

#include <map>
#include <set>

namespace trainyard {

// Checks the files of the models that endpoints are about to serve. It belongs to the main thread.
class ModelChecks : public QObject {
public:
    // While `checked` is called, isIntact() knows the new verdict.
    ModelChecks(const ArtifactStore& artifacts, std::function<void()> checked)
        : m_artifacts(artifacts), m_checked(std::move(checked))
    {
    }

    // Returns nothing if the check takes long, and goes on with it in the background.
    std::optional<bool> isIntact(const std::string& digest);

private:
    const ArtifactStore& m_artifacts;
    std::function<void()> m_checked;
    std::set<std::string> m_underWay;
    std::map<std::string, bool> m_verdicts; // until no check is under way
};

} // namespace trainyard
