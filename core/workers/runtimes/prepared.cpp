#include "model_format/raw_rows.h"
#include "model_format/words.h"
#include "workers/runtimes/runtime.h"
#include "workers/sql/duck.h"

#include <cmath>

namespace trainyard {
namespace {

std::unique_ptr<Runtime> loadTrained(const fs::path& folder, const RuntimeSetup& setup)
{
    if (!requireModelFiles(folder).isBuiltIn())
        throw badInput("The model's folder is damaged: it has no built-in model to derive the columns for.");
    return loadRuntime(folder, setup);
}

// Computes the derived columns of raw rows with DuckDB, as table.derive did, and hands them to the trained
// model.
class PreparedRuntime : public Runtime {
public:
    PreparedRuntime(const fs::path& folder, const RuntimeSetup& setup)
        : m_signature(ModelManifest::read(folder)),
          m_trained(loadTrained(folder / kTrainedModelFolder, setup))
    {
        // A model may come from anywhere, and so may its SQL.
        m_duck.confineTo({});
        for (const auto& feature : m_trained->signature().features) {
            const Derivation* derivation = m_signature.derivations.find(feature.name);
            m_rawPlaces.push_back(derivation ? std::nullopt : std::optional(placeOf(feature.name)));
            if (!derivation)
                continue;
            m_expressions.push_back(phrase(
                isNumber(feature) ? "CAST(%1 AS DOUBLE)::VARCHAR" : "CAST(%1 AS VARCHAR)", derivation->sql));
            for (const auto& source : derivation->sources)
                m_sources.emplace(placeOf(source.name), source);
        }
        Strings columns{"place BIGINT"};
        for (const auto& [place, source] : m_sources)
            columns.push_back(
                phrase("c%1 %2", place, m_signature.features[place].isText() ? "VARCHAR" : "DOUBLE"));
        m_duck.execute(phrase("CREATE TABLE raw (%1)", join(columns)));
    }

    const ModelManifest& signature() const override { return m_signature; }

    Scores score(std::string_view encoded) override
    {
        const RawRows rows(m_signature, encoded);
        const std::vector<Strings> derived = derive(rows);
        std::vector<float> values;
        for (std::size_t row = 0; row < rows.size(); ++row) {
            auto next = derived[row].begin();
            for (std::size_t feature = 0; const auto& codec : m_codec.columns()) {
                const auto place = m_rawPlaces[feature];
                values.push_back(m_codec.encode(feature++, place ? rawMeaning(codec, rows, row, *place)
                                                                 : derivedMeaning(codec, *next++)));
            }
        }
        return m_trained->score(
            {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(float)});
    }

private:
    static bool isNumber(const Feature& feature)
    {
        return feature.type == "number" || (feature.type == "integer" && !feature.categorical);
    }

    static double rawMeaning(const ValueCodec& codec, const RawRows& rows, std::size_t row, std::size_t place)
    {
        if (!codec.feature().isText())
            return rows.number(row, place);
        const auto text = rows.text(row, place);
        return text ? codec.ofText(*text) : codec.ofMissing();
    }

    static double derivedMeaning(const ValueCodec& codec, const std::string& text)
    {
        if (text.empty())
            return codec.ofMissing();
        if (!isNumber(codec.feature()))
            return codec.ofText(text);
        const double number = parseNumber(text).value_or(NAN);
        return codec.feature().categorical ? codec.ofNumber(number) : number;
    }

    std::size_t placeOf(const std::string& name) const
    {
        const Features& raw = m_signature.features;
        const auto found =
            std::ranges::find(raw, lowered(name), [](const Feature& one) { return lowered(one.name); });
        if (found == raw.end())
            throw badInput(
                phrase("The model's %1 is damaged: it lacks the input '%2'.", kModelManifestFile, name));
        return static_cast<std::size_t>(found - raw.begin());
    }

    // Training had only integers in such a column, and a cast would round the value.
    bool hasFraction(const RawRows& rows, std::size_t row) const
    {
        return std::ranges::any_of(m_sources, [&](const auto& entry) {
            return entry.second.type == "integer" && !m_signature.features[entry.first].isText() &&
                   std::abs(std::fmod(rows.number(row, entry.first), 1)) > 0;
        });
    }

    std::string query(bool withFractions) const
    {
        Strings columns{"place AS \"trainyard row\""};
        for (const auto& [place, source] : m_sources) {
            const Feature& feature = m_signature.features[place];
            const std::string value = phrase(
                feature.isTime() && !feature.isText() ? "epoch_ms(round(c%1 * 86400000)::BIGINT)" : "c%1",
                place);
            columns.push_back(phrase("CAST(%1 AS %2) AS %3", value,
                                     withFractions && source.type == "integer" ? "DOUBLE" : source.sqlType,
                                     sqlName(source.name)));
        }
        return phrase("SELECT \"trainyard row\", %1 FROM (SELECT %2 FROM raw)", join(m_expressions),
                      join(columns));
    }

    void insert(const RawRows& rows, const std::vector<std::size_t>& chosen)
    {
        duckdb_appender appender = nullptr;
        duckdb_appender_create(m_duck.connection(), nullptr, "raw", &appender);
        for (const std::size_t row : chosen) {
            duckdb_append_int64(appender, static_cast<std::int64_t>(row));
            for (const auto& [place, source] : m_sources) {
                const bool isText = m_signature.features[place].isText();
                if (const auto text = isText ? rows.text(row, place) : std::nullopt)
                    duckdb_append_varchar_length(appender, unpadded(*text).data(), unpadded(*text).size());
                else if (!isText && std::isfinite(rows.number(row, place)))
                    duckdb_append_double(appender, rows.number(row, place));
                else
                    duckdb_append_null(appender);
            }
            duckdb_appender_end_row(appender);
        }
        duckdb_appender_destroy(&appender);
    }

    // Returns each row's derived values, as text.
    std::vector<Strings> derive(const RawRows& rows)
    {
        std::map<bool, std::vector<std::size_t>> byFractions;
        for (std::size_t row = 0; row < rows.size(); ++row)
            byFractions[hasFraction(rows, row)].push_back(row);
        std::vector<Strings> derived(rows.size());
        for (const auto& [withFractions, chosen] : byFractions) {
            // Deleted rows would stay in memory.
            m_duck.execute("BEGIN");
            insert(rows, chosen);
            try {
                for (const auto& values : m_duck.query(query(withFractions)))
                    derived.at(std::stoul(values[0])).assign(values.begin() + 1, values.end());
            } catch (const Error& error) {
                m_duck.execute("ROLLBACK");
                throw badInput(phrase("The model cannot derive its columns from a row. %1", error.what()));
            }
            m_duck.execute("ROLLBACK");
        }
        if (std::ranges::any_of(derived,
                                [&](const Strings& values) { return values.size() != m_expressions.size(); }))
            throw badInput("The model cannot derive its columns from a row, whose text is not UTF-8.");
        return derived;
    }

    ModelManifest m_signature;
    std::unique_ptr<Runtime> m_trained;
    RowCodec m_codec{m_trained->signature()};
    Duck m_duck{WorkerJob()};
    std::vector<std::optional<std::size_t>>
        m_rawPlaces; // by the trained model's feature, unless it is derived
    Strings m_expressions;
    std::map<std::size_t, SourceColumn> m_sources; // by their place in a raw row
};

} // namespace

std::unique_ptr<Runtime> loadPrepared(const ModelFiles& files, const RuntimeSetup& setup)
{
    return std::make_unique<PreparedRuntime>(files.path, setup);
}

} // namespace trainyard
