#include "features/tracking/metric_ingest.h"

#include "base/clock.h"
#include "qt/tr.h"
#include "scheduler/run_views.h"
#include "store/storage.h"

#include <algorithm>

namespace trainyard {

MetricIngest::MetricIngest(Storage& storage, EventHub& events)
    : m_storage(storage), m_events(events), m_secrets(storage.workspace)
{
    m_stallCheck.setInterval(1000);
    m_stallCheck.callOnTimeout([this] { lookForStalls(); });
}

void MetricIngest::take(const Reporter& reporter, MetricBatch batch, const std::optional<Cursor>& cursor)
{
    const bool anyPoint = !batch.series.empty();
    bool anyNewSeries = false;
    for (const auto& name : keysOf(batch.series)) {
        if (const std::string masked = m_secrets.masked(reporter.run, name); masked != name)
            batch.series[masked] = std::move(batch.series.extract(name).mapped());
    }
    m_storage.database.transaction([&] {
        watchLosses(reporter, batch);
        anyNewSeries = m_storage.metrics.append(reporter.source, std::move(batch));
        if (cursor)
            m_storage.metrics.setCursor(reporter.source, cursor->file, cursor->bytes);
    });
    // Later, so that a client who asks at once finds them, even if this is part of a larger transaction.
    if (anyPoint) {
        QTimer::singleShot(0, &m_stallCheck, [this, run = reporter.run, anyNewSeries] {
            m_events.publish(run, [&] { return api::PointsEvent{run, anyNewSeries}; });
        });
    }
}

void MetricIngest::take(const Reporter& reporter, const std::string& file, const std::string& prefix,
                        EventFile::Piece piece)
{
    m_storage.database.transaction([&] {
        take(reporter, std::move(piece.batch), Cursor{file, piece.cursor});
        if (piece.sessionStart)
            m_storage.metrics.rewind(reporter.source, prefix, piece.sessionStart->step,
                                     piece.sessionStart->time);
    });
}

void MetricIngest::watchLosses(const Reporter& reporter, const MetricBatch& batch)
{
    for (const auto& [name, series] : batch.series) {
        if (lowered(name).find("loss") == std::string::npos)
            continue;
        const auto bad = std::ranges::find_if(
            series.points, [](const MetricPoint& point) { return !std::isfinite(point.value); });
        if (bad == series.points.end())
            continue;
        const std::string value = plainText(encodeNumber(bad->value));
        raiseAlert(reporter, "not_finite",
                   (bad->step == MetricBatch::kNextStep
                        ? Tr::tr("%1 became %2.", name, value)
                        : Tr::tr("%1 became %2 at step %3.", name, value, bad->step)) +
                       Tr::tr(" A lower learning rate or gradient clipping often helps."));
    }
}

void MetricIngest::noteProgress(const Reporter& reporter)
{
    Pace& pace = m_paces[reporter.source.step];
    pace = {reporter, now(), pace.lastSign > 0 ? std::max(pace.longestGap, now() - pace.lastSign) : 0};
    if (!m_stallCheck.isActive())
        m_stallCheck.start();
}

void MetricIngest::lookForStalls()
{
    // A step that has paused before, as for validation, gets three times that long.
    std::erase_if(m_paces, [this, least = patience()](const auto& entry) {
        const Pace& pace = entry.second;
        if (m_storage.runs.step(entry.first).state != State::Running)
            return true;
        if (const double silence = now() - pace.lastSign; silence > std::max(least, 3 * pace.longestGap))
            raiseAlert(pace.reporter, "no_progress",
                       Tr::tr("No progress: there was no new metric or log line for %1.",
                              durationText(std::floor(silence))));
        return false;
    });
    if (m_paces.empty())
        m_stallCheck.stop();
}

void MetricIngest::raiseAlert(const Reporter& reporter, const std::string& kind, const std::string& message)
{
    const std::string text = m_secrets.masked(reporter.run, message);
    if (!m_storage.notes.raiseAlert(reporter.source, kind, text))
        return;
    m_events.publish(reporter.run, [&] {
        return api::AlertEvent{runSummary(m_storage.runs.run(reporter.run)), reporter.step, kind, text};
    });
}

double MetricIngest::patience() const
{
    return m_storage.notes.settings().alertAfterSeconds;
}

} // namespace trainyard
