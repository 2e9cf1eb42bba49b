#include "editor/column_source.h"

#include "contract/artifacts.h"
#include "editor/reading_preview.h"
#include "kit/text.h"

namespace trainyard {

ColumnSource::Columns ColumnSource::columnsFor(const Step& step)
{
    const Pipeline& pipeline = m_document.pipeline();
    if (step.uses == "table.read") {
        const api::Output* own = m_session.outputAt({step.id, "table", true});
        return own ? columnsOf(own->digest)
                   : Columns{{}, tr("Run up to %1 to list its columns").arg(qs(step.id))};
    }
    const Step* consumer = &step;
    // The bound ends the walk in a pipeline that has a cycle.
    for (std::size_t hops = 0; hops < pipeline.steps.size() && !consumer->inputs.empty(); ++hops) {
        const Link& link = consumer->inputs.begin()->second;
        const api::Output* output = m_session.outputAt({link.step, link.port, true});
        if (output && output->type == "table")
            return columnsOf(output->digest);
        consumer = pipeline.find(link.step);
        if (!consumer)
            break;
        // Only these two pass their input's columns on.
        if (consumer->uses != "table.validate" && consumer->uses != "table.split")
            return readIfCheap(*consumer);
    }
    return {{}, tr("Connect a table to list its columns")};
}

ColumnSource::Columns ColumnSource::columnsOf(const std::string& digest)
{
    if (m_known.try_emplace(digest).second) {
        m_session.run().engine().call(this, api::previewRows, {.digest = digest, .limit = 0},
                                      [this, digest](const Result<api::PreviewPage>& page) {
                                          for (const auto& column :
                                               page ? page->columns : std::vector<api::PreviewColumn>())
                                              m_known[digest] << qs(column.name);
                                          emit arrived();
                                      });
    }
    return {m_known.at(digest), tr("Reading the columns…")};
}

ColumnSource::Columns ColumnSource::readIfCheap(const Step& step)
{
    constexpr std::uint64_t kLargestUnasked = std::uint64_t{200} * 1024 * 1024;
    const auto path = step.files.find("path");
    Columns unknown{{}, tr("Run up to %1 to list its columns").arg(qs(step.id))};
    if (step.uses != "table.read" || path == step.files.end() || !step.inputs.empty())
        return unknown;
    const fs::path& file = path->second.path;
    std::error_code absent;
    const std::string key = phrase(
        "%1 %2 %3", file, fs::last_write_time(file, absent).time_since_epoch().count(), jsonText(step.with));
    if (m_read.try_emplace(key, Columns{{}, tr("Reading the columns…")}).second) {
        m_session.run().engine().perform(
            this,
            [file, options = step.with](EngineClient& client) {
                return readThroughEngine(client, file, options, kLargestUnasked);
            },
            [this, key, unknown](const Result<std::optional<api::TriedReading>>& reading) {
                Columns& found = m_read[key] = unknown;
                const auto table = reading ? *reading : std::nullopt;
                for (const auto& column : table ? table->page.columns : std::vector<api::PreviewColumn>())
                    found.names << qs(column.name);
                emit arrived();
            });
    }
    return m_read.at(key);
}

} // namespace trainyard
