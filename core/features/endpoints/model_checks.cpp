#include "features/endpoints/model_checks.h"

#include "base/cancellation.h"
#include "base/clock.h"
#include "qt/background.h"

namespace trainyard {

std::optional<bool> ModelChecks::isIntact(const std::string& digest)
{
    // Enough for a small model, or one that has passed before and is unchanged.
    constexpr double kMostSeconds = 0.01;
    if (m_verdicts.contains(digest))
        return m_verdicts.at(digest);
    if (m_underWay.contains(digest))
        return std::nullopt;
    try {
        const CancellationScope briefly([until = now() + kMostSeconds] { return now() > until; });
        return m_artifacts.isIntact(digest);
    } catch (const Cancelled&) {
        m_underWay.insert(digest);
    }
    runInBackground(
        this, [&artifacts = m_artifacts, digest] { return artifacts.isIntact(digest); },
        [this, digest](const Result<bool>& intact) {
            m_underWay.erase(digest);
            m_verdicts[digest] = intact && *intact;
            m_checked();
            if (m_underWay.empty())
                m_verdicts.clear();
        });
    return std::nullopt;
}

} // namespace trainyard
