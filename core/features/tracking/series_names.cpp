#include "features/tracking/series_names.h"

#include <algorithm>

namespace trainyard {
namespace {

// Who has used a tag is kept among the source's cursors, as "/writer/LENGTH OF THE TAG/" + TAG + WRITER.
constexpr std::string_view kWriterCursor = "/writer/";

fs::path commonFolder(const fs::path& one, const fs::path& other)
{
    fs::path common;
    const auto end = std::mismatch(one.begin(), one.end(), other.begin(), other.end()).first;
    for (auto part = one.begin(); part != end; ++part)
        common /= *part;
    return common;
}

} // namespace

SeriesNames::SeriesNames(MetricStore& store, const MetricSource& source) : m_store(&store), m_source(source)
{
    for (const auto& [name, tagBytes] : store.cursors(source)) {
        if (name.starts_with(kWriterCursor)) {
            const std::size_t tag = name.find('/', kWriterCursor.size()) + 1;
            m_tags[name.substr(tag, tagBytes)][name.substr(tag + tagBytes)];
        }
    }
    for (auto& [tag, names] : m_tags)
        names = namesFor(tag, names);
}

SeriesNames::Names SeriesNames::namesFor(const std::string& tag, Names names)
{
    std::optional<fs::path> common;
    for (const auto& entry : names) {
        if (!entry.first.starts_with('/'))
            common = commonFolder(common.value_or(entry.first), entry.first);
    }
    const bool isReported = names.contains(kProcess);
    const bool isTaken = isReported || names.contains(kMlflowStore);
    for (auto& [writer, name] : names) {
        if (writer == kWandb) {
            name = names.size() > 1 ? "wandb/" + tag : tag;
        } else if (writer.starts_with('/')) {
            name = writer == kMlflowStore && isReported ? "mlflow/" + tag : tag;
        } else if (const fs::path shared = common.value_or(""); shared == writer) {
            name = isTaken ? "tensorboard/" + tag : tag;
        } else {
            name = phrase("%1/%2", fs::path(writer).lexically_relative(shared), tag);
        }
    }
    return names;
}

void SeriesNames::add(const std::string& tag, const std::string& writer)
{
    Names& names = m_tags[tag];
    if (!names.try_emplace(writer).second)
        return;
    m_store->setCursor(m_source, phrase("%1%2/%3%4", kWriterCursor, tag.size(), tag, writer), tag.size());
    const Names before = std::exchange(names, namesFor(tag, names));
    // Names only grow, so the longest goes first and makes room for the next.
    std::multimap<std::size_t, std::string, std::greater<>> renamed;
    for (const auto& [other, name] : before) {
        if (other != writer && name != names.at(other))
            renamed.emplace(name.size(), other);
    }
    for (const auto& entry : renamed)
        m_store->rename(m_source, before.at(entry.second), names.at(entry.second));
    m_renamed = m_renamed || !renamed.empty();
}

void SeriesNames::apply(const std::string& writer, MetricBatch& batch)
{
    for (auto& [tag, series] : std::exchange(batch.series, {})) {
        if (!m_tags.contains(tag) && m_store->has(m_source, tag))
            add(tag, kProcess);
        add(tag, writer);
        batch.series[m_tags.at(tag).at(writer)] = std::move(series);
    }
}

void SeriesNames::reserve(const std::string& name)
{
    if (m_tags.contains(name))
        add(name, kProcess);
}

Strings SeriesNames::namesOf(const std::string& writer) const
{
    Strings found;
    for (const auto& entry : m_tags) {
        if (const auto name = entry.second.find(writer); name != entry.second.end())
            found.push_back(name->second);
    }
    return found;
}

} // namespace trainyard
