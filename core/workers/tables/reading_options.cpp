#include "workers/tables/reading_options.h"

#include "model_format/words.h"

#include <set>

namespace trainyard {
namespace {

const Strings kTypeNames = {"text", "integer", "number", "boolean", "date", "timestamp"};

ColumnType typeNamed(const std::string& name)
{
    const auto found = std::ranges::find(kTypeNames, name);
    return found == kTypeNames.end() ? ColumnType::Text : static_cast<ColumnType>(found - kTypeNames.begin());
}

// Codes and classes stay as they were written, for the model to look up.
ColumnType typeFor(const Feature& feature)
{
    if (feature.type == "integer")
        return feature.categorical ? ColumnType::Text : ColumnType::Number;
    return typeNamed(feature.type);
}

} // namespace

std::string nameOf(ColumnType type)
{
    return kTypeNames[static_cast<std::size_t>(type)];
}

std::string duckType(ColumnType type)
{
    return Strings{
        "VARCHAR", "BIGINT", "DOUBLE", "BOOLEAN", "DATE", "TIMESTAMP"}[static_cast<std::size_t>(type)];
}

ReadingOptions::ReadingOptions(const WorkerJob& job) : m_job(job)
{
    m_chosen = Notation::fromJson({{"decimal", job.text("decimal")}, {"missing", job.option("missing")}});
    m_chosen.firstYear = job.with.value("first_year", 0);
    m_chosen.setDateFormat(job.text("date_format"));
    if (!isForModel())
        return;
    ModelManifest manifest = ModelManifest::read(job.inputs.at("model").path);
    manifest.assumeMissing(job.option("model_missing"));
    manifest.features.push_back(manifest.target.asFeature());
    for (const auto& feature : manifest.features) {
        m_learned.emplace(lowered(feature.name), feature);
        std::set<std::string_view> plain;
        for (const auto& category : feature.categories)
            m_needsPadding = !plain.insert(unpadded(category)).second || m_needsPadding;
    }
}

std::vector<ColumnRequest> ReadingOptions::requestsFor(const Strings& names) const
{
    std::vector<ColumnRequest> requests(names.size(), {.chosen = m_chosen});
    std::map<std::string, std::size_t> places;
    for (std::size_t place = 0; place < names.size(); ++place) {
        places.emplace(lowered(names[place]), place);
        if (const auto learned = m_learned.find(lowered(names[place])); learned != m_learned.end()) {
            requests[place].learned = &learned->second;
            requests[place].type = typeFor(learned->second);
        } else if (isForModel()) {
            requests[place].type = ColumnType::Text;
        }
    }
    for (const auto& [name, type] : m_job.option("types").items()) {
        const auto place = places.find(lowered(name));
        if (place == places.end())
            throw badInput(phrase("types: the table has no column '%1'.%2", name, suggestion(name, names)));
        requests[place->second].type = typeNamed(type);
        requests[place->second].named = true;
    }
    return requests;
}

} // namespace trainyard
