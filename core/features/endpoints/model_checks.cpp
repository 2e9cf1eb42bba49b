#include "features/endpoints/model_checks.h"

#include "base/cancellation.h"
#include "base/clock.h"
#include "features/registry/model_signatures.h"
#include "qt/background.h"

namespace trainyard {
namespace {

ModelChecks::Verdict checkModel(const Storage& storage, const std::string& digest, bool needsSignature)
{
    if (!storage.artifacts.isIntact(digest))
        return {};
    try {
        if (needsSignature)
            provideSignature(storage, digest);
        return {true};
    } catch (const Error& error) {
        return {true, error.what()};
    }
}

} // namespace

std::optional<ModelChecks::Verdict> ModelChecks::verdictOn(const std::string& digest, bool needsSignature)
{
    // Enough for a small model, or one that has passed before and is unchanged.
    constexpr double kMostSeconds = 0.01;
    const Question question{digest, needsSignature};
    if (m_verdicts.contains(question))
        return m_verdicts.at(question);
    if (m_underWay.contains(question))
        return std::nullopt;
    try {
        const CancellationScope briefly([until = now() + kMostSeconds] { return now() > until; });
        if (!needsSignature || fs::exists(signatureFolder(m_storage, digest)))
            return checkModel(m_storage, digest, false);
    } catch (const Cancelled&) { // NOLINT(bugprone-empty-catch)
    }
    m_underWay.insert(question);
    runInBackground(
        this,
        [&storage = m_storage, digest, needsSignature] {
            return checkModel(storage, digest, needsSignature);
        },
        [this, question](const Result<Verdict>& verdict) {
            m_underWay.erase(question);
            m_verdicts[question] = verdict ? *verdict : Verdict();
            m_checked();
            if (m_underWay.empty())
                m_verdicts.clear();
        },
        Lane::Waiting);
    return std::nullopt;
}

} // namespace trainyard
