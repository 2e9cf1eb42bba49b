#include "base/clock.h"
#include "features/diagnosis/feature.h"
#include "features/diagnosis/gathering.h"
#include "features/diagnosis/rules.h"
#include "features/tracking/feature.h"

namespace trainyard {
namespace {

constexpr double kExaminationSeconds = 4;

// Looks at a whole step, on behalf of its first rank.
class Examiner : public AttemptObserver {
public:
    Examiner(Workspace workspace, MetricIngest& ingest, Reporter reporter)
        : m_workspace(std::move(workspace)), m_ingest(ingest), m_reporter(std::move(reporter))
    {
    }

    News look(bool processEnded) override
    {
        if (m_reporter.source.rank == 0 && !processEnded && now() >= m_due)
            examine();
        return {};
    }

private:
    void examine()
    {
        m_due = HUGE_VAL;
        runInBackground(
            &m_owner,
            [workspace = m_workspace, step = m_reporter.source.step] {
                const double started = now();
                Reader reader(workspace);
                Findings findings = diagnoseStep(gatherEvidence(reader, reader.runs.step(step)));
                return std::pair(std::move(findings), now() - started);
            },
            [this](const Result<std::pair<Findings, double>>& result) {
                // It takes no more than a twentieth of a core.
                m_due = now() + std::clamp(result ? 20 * result->second : 0, kExaminationSeconds, 60.0);
                for (const auto& finding : result ? result->first : Findings())
                    m_ingest.raiseAlert(m_reporter, finding.kind, api::wholeText(finding));
            },
            Lane::Long);
    }

    Workspace m_workspace;
    MetricIngest& m_ingest;
    Reporter m_reporter;
    double m_due = now() + kExaminationSeconds;
    QObject m_owner;
};

} // namespace

void addDiagnosis(Extensions& extensions, MetricIngest& ingest)
{
    extensions.observers.emplace_back([&ingest](const AttemptContext& context, int rank) {
        return std::make_unique<Examiner>(context.storage->workspace, ingest, reporterOfRank(context, rank));
    });
}

} // namespace trainyard
