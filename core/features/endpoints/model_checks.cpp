#include "features/endpoints/model_checks.h"

#include "base/cancellation.h"
#include "base/clock.h"
#include "features/registry/model_signatures.h"
#include "qt/background.h"
#include "qt/tr.h"

namespace trainyard {
namespace {

std::string checkModel(const Storage& storage, const ModelVersion& version, bool needsSignature)
{
    if (!storage.artifacts.isIntact(version.digest))
        return Tr::tr(
            "The stored files of %1 are missing or damaged. Run its pipeline again to restore them.",
            version.reference());
    try {
        if (needsSignature)
            provideSignature(storage, version.digest);
        return {};
    } catch (const Error& error) {
        return Tr::tr("%1 cannot be served as it is. %2 Or name its own server with --command or --image.",
                      version.reference(), error.what());
    }
}

} // namespace

std::optional<std::string> ModelChecks::problemOf(const ModelVersion& version, bool needsSignature)
{
    // Enough for a small model, or one that has passed before and is unchanged.
    constexpr double kMostSeconds = 0.01;
    const Question question{version.reference() + version.digest, needsSignature};
    if (m_verdicts.contains(question))
        return m_verdicts.at(question);
    if (m_underWay.contains(question))
        return std::nullopt;
    try {
        const CancellationScope briefly([until = now() + kMostSeconds] { return now() > until; });
        if (!needsSignature || fs::exists(signatureFolder(m_storage, version.digest)))
            return checkModel(m_storage, version, false);
    } catch (const Cancelled&) { // NOLINT(bugprone-empty-catch)
    }
    m_underWay.insert(question);
    runInBackground(
        this,
        [&storage = m_storage, version, needsSignature] {
            return checkModel(storage, version, needsSignature);
        },
        [this, question](const Result<std::string>& problem) {
            m_underWay.erase(question);
            m_verdicts[question] = problem ? *problem : problem.error().what();
            m_checked();
            if (m_underWay.empty())
                m_verdicts.clear();
        },
        Lane::Waiting);
    return std::nullopt;
}

} // namespace trainyard
