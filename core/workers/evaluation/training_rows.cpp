#include "workers/evaluation/training_rows.h"

#include "model_format/manifest.h"
#include "model_format/mixing.h"
#include "model_format/words.h"
#include "workers/runtimes/prepared_tables.h"
#include "workers/statistics/predictions.h"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

namespace trainyard {
namespace {

// Such a column tells how a row was delivered, and changes when it is delivered again.
bool describesDelivery(const TableColumn& column)
{
    const Strings words = wordsOf(column.name);
    return column.type == "date" || column.type == "timestamp" ||
           ((column.type == "text" || column.type == "integer") && !words.empty() &&
            contains(Strings{"id", "uuid", "guid", "index", "row", "rowid", "file", "filename", "path",
                             "batch", "export", "exported", "snapshot", "date"},
                     words.back()));
}

// Looks for a table's rows in one training table.
//
// Rows that agree in every shared column are the same. Those that agree only in the model's inputs and
// target, perhaps with one more column such as a customer's number, are the same if there are many more of
// them than chance explains.
class CopyFinder {
public:
    CopyFinder(const JobInput& table, const JobInput& training, const std::string& target,
               const Strings& inputs)
        : m_table(table),
          m_training(training),
          m_shared(sharedColumns(training, table)),
          m_rows(countRows(table))
    {
        constexpr std::size_t kMostOtherColumns = 12;
        const RowBatch header = readHeader(training);
        const auto isShared = [&](const std::string& name) {
            const auto column = header.findColumn(name);
            return column && contains(m_shared, column->name);
        };
        if (!isShared(target) || !std::ranges::all_of(inputs, isShared))
            return;
        m_target = header.requireColumn(target, "the model").name;
        Strings others;
        for (const auto& name : m_shared) {
            const bool read = inputs.empty() || std::ranges::any_of(inputs, [&](const std::string& input) {
                                  return lowered(input) == lowered(name);
                              });
            if (name != m_target)
                (read && !describesDelivery(header.requireColumn(name, "the model")) ? m_inputs : others)
                    .push_back(name);
        }
        if (m_inputs.empty())
            return;
        m_keys.emplace_back();
        for (const auto& name : others) {
            if (m_keys.size() <= kMostOtherColumns)
                m_keys.push_back({name});
        }
    }

    // Marks the rows in `found`. Returns false if the shared columns do not tell rows apart.
    bool mark(std::vector<bool>& found)
    {
        if (m_shared.empty())
            return false;
        indexTable();
        forEachBatch(m_training, [this](const RowBatch& rows) { scan(rows); });
        if (!m_keys.empty())
            estimateChances();

        bool tells = m_shared == m_all || static_cast<double>(m_distinctShared.size()) >=
                                              0.999 * static_cast<double>(m_distinctWhole.size());
        for (std::size_t row = 0; tells && row < m_rows; ++row)
            found[row] = found[row] || m_whole[row];
        for (const Key& key : m_keys) {
            const double byChance = expectedByChance(key);
            tells = tells || byChance < 0.01 * static_cast<double>(m_rows);
            if (!showsCopies(key, byChance))
                continue;
            tells = true;
            for (std::size_t row = 0; row < m_rows; ++row)
                found[row] = found[row] || key.sameTarget[row];
        }
        return tells;
    }

private:
    using RowsByHash = std::unordered_map<std::uint64_t, std::vector<std::size_t>>;

    // The model's inputs, and perhaps one more column.
    struct Key {
        std::string other;
        RowsByHash rows;
        std::unordered_set<std::uint64_t> met; // with their targets, so that each is looked at once
        std::vector<bool> sameTarget;
        std::vector<bool> otherTarget;
    };

    static RowHashes hashesOf(BatchHasher& hash, const RowHashes& inputs, const Key& key)
    {
        RowHashes hashes = key.other.empty() ? RowHashes(inputs.size()) : hash({key.other});
        std::ranges::transform(inputs, hashes, hashes.begin(),
                               [](std::uint64_t one, std::uint64_t other) { return mixed(one, other); });
        return hashes;
    }

    void indexTable()
    {
        std::size_t first = 0;
        const auto add = [&](RowsByHash& rows, const RowHashes& hashes) {
            for (std::size_t row = 0; row < hashes.size(); ++row)
                rows[hashes[row]].push_back(first + row);
        };
        forEachBatch(m_table, [&](const RowBatch& rows) {
            BatchHasher hash(rows);
            add(m_byWhole, hash(m_shared));
            if (!m_keys.empty()) {
                std::ranges::copy(hash({m_target}), std::back_inserter(m_targets));
                const RowHashes inputs = hash(m_inputs);
                for (Key& key : m_keys)
                    add(key.rows, hashesOf(hash, inputs, key));
            }
            first += rows.size();
        });
        m_whole.resize(m_rows);
        for (Key& key : m_keys)
            key.sameTarget = key.otherTarget = m_whole;
    }

    void scan(const RowBatch& rows)
    {
        BatchHasher hash(rows);
        const RowHashes shared = hash(m_shared);
        const RowHashes whole = hash(m_all);
        for (std::size_t row = 0; row < rows.size(); ++row) {
            if (const auto same = m_byWhole.extract(shared[row])) {
                for (const std::size_t place : same.mapped())
                    m_whole[place] = true;
            }
            // Chosen by the hash, so that rows which look alike are sampled together.
            if (shared[row] % m_oneIn == 0) {
                m_distinctShared.insert(shared[row]);
                m_distinctWhole.insert(whole[row]);
            }
        }
        if (m_keys.empty())
            return;
        const RowHashes inputs = hash(m_inputs);
        const RowHashes targets = hash({m_target});
        for (std::size_t row = 0; row < rows.size(); ++row) {
            if (const std::uint64_t content = mixed(inputs[row], targets[row]); content % m_oneIn == 0)
                m_distinctContent.insert(content);
        }
        for (Key& key : m_keys)
            match(key, hashesOf(hash, inputs, key), targets);
    }

    void match(Key& key, const RowHashes& hashes, const RowHashes& targets) const
    {
        // Beyond this, the key is no better than a category, and comparing each pair would take long.
        constexpr std::size_t kMostAlike = 1000;
        for (std::size_t row = 0; row < hashes.size(); ++row) {
            const auto alike = key.rows.find(hashes[row]);
            if (alike == key.rows.end() || alike->second.size() > kMostAlike ||
                !key.met.insert(mixed(hashes[row], targets[row])).second)
                continue;
            for (const std::size_t place : alike->second)
                (m_targets[place] == targets[row] ? key.sameTarget : key.otherTarget)[place] = true;
        }
    }

    // For each column, that two unrelated rows agree in it.
    void estimateChances()
    {
        const Places sample = samplePlaces(countRows(m_training), 1000);
        const RowBatch rows = readRows(m_training, {sample.begin(), sample.end()});
        BatchHasher hash(rows);
        Strings content = m_inputs;
        content.push_back(m_target);
        const RowHashes contents = hash(content);
        std::unordered_set<std::uint64_t> seen;
        Places unrelated = allPlaces(rows.size());
        std::erase_if(unrelated, [&](std::size_t row) { return !seen.insert(contents[row]).second; });

        const auto count = static_cast<double>(unrelated.size());
        for (const auto& name : m_shared) {
            std::unordered_map<std::uint64_t, double> counts;
            double agreeing = 1;
            for (const std::uint64_t value : picked(hash({name}), unrelated))
                agreeing += counts[value]++;
            m_chances[name] = rows.requireColumn(name, "the model").type == "bytes"
                                  ? 0
                                  : agreeing / (1 + count * (count - 1) / 2);
        }
    }

    // How many of the table's rows would agree with some training row, if the columns were independent.
    double expectedByChance(const Key& key) const
    {
        double chance = m_chances.at(m_target) * (key.other.empty() ? 1 : m_chances.at(key.other));
        for (const auto& name : m_inputs)
            chance *= m_chances.at(name);
        // With one more column, look-alikes may all be different rows.
        const std::size_t candidates =
            (key.other.empty() ? m_distinctContent : m_distinctWhole).size() * m_oneIn;
        return static_cast<double>(m_rows) * -std::expm1(-chance * static_cast<double>(candidates));
    }

    bool showsCopies(const Key& key, double byChance) const
    {
        const auto same = static_cast<double>(std::ranges::count(key.sameTarget, true));
        // Columns that depend on each other make chance matches more common, and those differ in the target
        // too.
        const auto differing = static_cast<double>(std::ranges::count(key.otherTarget, true));
        const double agree = m_chances.at(m_target);
        return same > 10 * byChance && (same >= 5 || byChance < 0.01) &&
               same * (1 - agree) >= 5 * differing * agree;
    }

    const JobInput& m_table;
    const JobInput& m_training;
    Strings m_shared;
    Strings m_all = sharedColumns(m_training, m_training);
    std::size_t m_rows;
    std::uint64_t m_oneIn = countRows(m_training) / 200'000 + 1;
    std::string m_target;
    Strings m_inputs;
    std::vector<Key> m_keys;

    RowsByHash m_byWhole;
    RowHashes m_targets;
    std::vector<bool> m_whole;
    std::map<std::string, double> m_chances;
    // Of one in `m_oneIn` training rows.
    std::unordered_set<std::uint64_t> m_distinctShared;
    std::unordered_set<std::uint64_t> m_distinctWhole;
    std::unordered_set<std::uint64_t> m_distinctContent;
};

} // namespace

TrainingSet trainingSetOf(const WorkerJob& job, const std::string& prefix)
{
    TrainingSet training;
    for (const auto& [port, input] : job.inputs) {
        if (port.starts_with(prefix + "training."))
            training.tables.push_back(input);
    }
    if (training.tables.empty() || !job.inputs.contains(prefix + "model"))
        return training;
    try {
        const auto manifest =
            ModelManifest::read(modelForTable(job.inputs.at(prefix + "model").path, training.tables.front()));
        for (const auto& feature : manifest.features)
            training.inputs.push_back(feature.name);
        if (manifest.image)
            training.inputs.push_back(manifest.image->name);
    } catch (const Error&) {
        // Another framework's model does not say which columns it reads.
        training.inputs.clear();
    }
    return training;
}

std::optional<std::vector<bool>> findTrainingRows(const JobInput& table, const std::string& target,
                                                  const TrainingSet& training)
{
    if (training.tables.empty())
        return std::nullopt;
    std::vector<bool> found(countRows(table));
    for (const auto& source : training.tables) {
        if (countRows(source) > 0 && !CopyFinder(table, source, target, training.inputs).mark(found))
            return std::nullopt;
    }
    return found;
}

} // namespace trainyard
