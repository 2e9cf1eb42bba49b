#include "models/comparison/row_identity.h"

#include "models/evidence/predictions.h"
#include "models/images/image_cells.h"
#include "models/manifest.h"
#include "models/mixing.h"
#include "protocol/table_files.h"
#include "values/words.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <unordered_map>

namespace trainyard {
namespace {

constexpr std::uint64_t kMissingCell = 1;

std::uint64_t hashNumber(double value)
{
    if (std::isnan(value))
        return kMissingCell;
    const double rounded =
        value == std::floor(value) ? value : static_cast<double>(static_cast<float>(value));
    return std::bit_cast<std::uint64_t>(rounded + 0.0);
}

// Such a number is an identifier, whose last digits a double would lose.
bool isLong(double value)
{
    return std::abs(value) >= 0x1p53;
}

std::uint64_t hashText(const std::optional<std::string>& text)
{
    if (!text)
        return kMissingCell;
    const std::string folded = caseFolded(unpadded(*text));
    if (folded == "true" || folded == "false")
        return hashNumber(folded == "true" ? 1 : 0);
    const auto number = parseNumber(folded);
    return number && !isLong(*number) ? hashNumber(*number) : std::hash<std::string>()(folded);
}

RowHashes hashColumn(const RowBatch& rows, const std::string& name)
{
    RowHashes hashes(rows.size());
    const std::string type = rows.requireColumn(name, "the comparison").type;
    if (type == "bytes") {
        // A file is the same image at any size.
        std::ranges::transform(rows.bytes(name), hashes.begin(), [](std::string_view cell) {
            return std::hash<std::string_view>()(isFileCell(cell) ? cell.substr(0, cell.find(' ')) : cell);
        });
        return hashes;
    }
    const Numbers values = type == "text" ? Numbers() : rows.numbers(name);
    if (type == "text" || (type == "integer" && std::ranges::any_of(values, isLong))) {
        std::ranges::transform(rows.labels(name), hashes.begin(), hashText);
        return hashes;
    }
    // Days since 1970 become milliseconds, which are whole and so keep all their digits.
    const bool isTime = type == "date" || type == "timestamp";
    std::ranges::transform(values, hashes.begin(), [&](double value) {
        return hashNumber(isTime ? std::round(value * 86'400'000) : value);
    });
    return hashes;
}

// Hashes each column of a batch once, however many choices of columns it is in.
class BatchHasher {
public:
    explicit BatchHasher(const RowBatch& rows) : m_rows(rows) {}

    RowHashes operator()(const Strings& columns)
    {
        RowHashes hashes(m_rows.size());
        for (const auto& name : columns) {
            if (!m_columns.contains(name))
                m_columns[name] = hashColumn(m_rows, name);
            std::ranges::transform(hashes, m_columns[name], hashes.begin(),
                                   [](std::uint64_t sum, std::uint64_t next) { return mixed(sum, next); });
        }
        return hashes;
    }

private:
    const RowBatch& m_rows;
    std::map<std::string, RowHashes> m_columns;
};

double distinctCount(RowHashes hashes)
{
    std::ranges::sort(hashes);
    return static_cast<double>(std::ranges::unique(hashes).begin() - hashes.begin());
}

template <typename Read>
auto readAll(const JobInput& table, const std::string& only, Read read)
{
    decltype(read(std::declval<RowBatch>())) all;
    forEachBatch(
        table, [&](const RowBatch& rows) { std::ranges::move(read(rows), std::back_inserter(all)); }, only);
    return all;
}

// Looks for a table's rows among training rows, by one choice of columns.
struct Search {
    Strings columns;
    RowHashes wanted;
    std::unordered_map<std::uint64_t, bool> seen;
    // Of a sample of the training rows, by these columns and by all.
    RowHashes sampled;
    RowHashes sampledWhole;

    void add(const RowHashes& hashes, const RowHashes& whole, std::uint64_t oneIn)
    {
        for (std::size_t row = 0; row < hashes.size(); ++row) {
            if (const auto entry = seen.find(hashes[row]); entry != seen.end())
                entry->second = true;
            // Chosen by the hash, so that rows which look alike are sampled together.
            if (hashes[row] % oneIn == 0) {
                sampled.push_back(hashes[row]);
                sampledWhole.push_back(whole[row]);
            }
        }
    }

    bool tellsRowsApart() const
    {
        return !sampled.empty() && distinctCount(sampled) >= 0.999 * distinctCount(sampledWhole);
    }
};

// That two unrelated rows agree in all of these columns, if the columns are independent.
double chanceOfAgreeing(const JobInput& table, const Strings& columns)
{
    const Places first = allPlaces(std::min<std::size_t>(countRows(table), 1000));
    const RowBatch rows = readRows(table, {first.begin(), first.end()});
    double chance = 1;
    for (const auto& name : columns) {
        if (rows.requireColumn(name, "the model").type == "bytes")
            return 0;
        std::unordered_map<std::uint64_t, double> counts;
        double agreeing = 1;
        for (const std::uint64_t hash : hashColumn(rows, name))
            agreeing += counts[hash]++;
        chance *= agreeing / (1 + static_cast<double>(rows.size() * (rows.size() - 1)) / 2);
    }
    return chance;
}

// By the columns that the model reads, since a row is no newer to it under another id or export date. If
// rows could agree in those by chance, by all the columns that the tables share.
std::optional<Search> searchIn(const JobInput& training, const JobInput& table, const Strings& modelColumns)
{
    constexpr std::size_t kSampledRows = 200'000;
    const Strings shared = sharedColumns(training, table);
    std::vector<Search> searches;
    const auto pairs = static_cast<double>(countRows(training)) * static_cast<double>(countRows(table));
    const bool enough =
        std::ranges::all_of(modelColumns, [&](const auto& name) { return contains(shared, name); }) &&
        chanceOfAgreeing(training, modelColumns) * pairs < 0.01;
    for (const Strings& columns : {enough ? modelColumns : Strings(), shared}) {
        if (columns.empty())
            continue;
        Search& search = searches.emplace_back(Search{columns, hashRows(table, columns)});
        for (const std::uint64_t hash : search.wanted)
            search.seen.emplace(hash, false);
    }
    const Strings all = sharedColumns(training, training);
    const std::uint64_t oneIn = countRows(training) / kSampledRows + 1;
    forEachBatch(training, [&](const RowBatch& rows) {
        BatchHasher hash(rows);
        const RowHashes whole = hash(all);
        for (auto& search : searches)
            search.add(hash(search.columns), whole, oneIn);
    });
    for (auto& search : searches) {
        if (search.tellsRowsApart() || search.columns == all)
            return std::move(search);
    }
    return std::nullopt;
}

} // namespace

Numbers readNumbers(const JobInput& table, const std::string& column)
{
    return readAll(table, column, [&](const RowBatch& rows) { return rows.numbers(column); });
}

Labels readLabels(const JobInput& table, const std::string& column)
{
    return readAll(table, column, [&](const RowBatch& rows) { return rows.labels(column); });
}

std::size_t countRows(const JobInput& table)
{
    std::size_t count = 0;
    forEachBatch(
        table, [&](const RowBatch& rows) { count += rows.size(); }, readHeader(table).columns().at(0).name);
    return count;
}

RowHashes hashRows(const JobInput& table, const Strings& columns)
{
    return readAll(table, columns.size() == 1 ? columns[0] : "",
                   [&](const RowBatch& rows) { return BatchHasher(rows)(columns); });
}

Strings sharedColumns(const JobInput& one, const JobInput& other)
{
    const RowBatch others = readHeader(other);
    // An image's pixels and its file never agree, so the other columns must tell.
    const bool imagesAgree = hasImageFiles(one.path) == hasImageFiles(other.path);
    Strings names;
    for (const auto& [name, type] : readHeader(one).columns()) {
        if (const auto found = others.findColumn(name);
            found && !found->type.empty() && !type.empty() && (imagesAgree || type != "bytes"))
            names.push_back(name);
    }
    return names;
}

std::vector<std::int64_t> matchRows(const JobInput& from, const JobInput& to, const Strings& columns)
{
    const RowHashes ours = hashRows(from, columns);
    const RowHashes theirs = hashRows(to, columns);
    if (ours == theirs) {
        const Places same = allPlaces(ours.size());
        return {same.begin(), same.end()};
    }
    std::vector<std::int64_t> matches(ours.size(), kNoRow);
    if (distinctCount(ours) < 0.9 * static_cast<double>(ours.size()))
        return matches;
    std::unordered_map<std::uint64_t, std::vector<std::int64_t>> unmatched;
    for (std::size_t row = theirs.size(); row-- > 0;)
        unmatched[theirs[row]].push_back(static_cast<std::int64_t>(row));
    for (std::size_t row = 0; row < ours.size(); ++row) {
        if (auto& candidates = unmatched[ours[row]]; !candidates.empty()) {
            matches[row] = candidates.back();
            candidates.pop_back();
        }
    }
    return matches;
}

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
        const auto manifest = ModelManifest::read(job.inputs.at(prefix + "model").path);
        training.modelColumns = {manifest.target.name};
        for (const auto& feature : manifest.features)
            training.modelColumns.push_back(feature.name);
        if (manifest.image)
            training.modelColumns.push_back(manifest.image->name);
    } catch (const Error&) {
        // Another framework's model does not say which columns it reads.
        training.modelColumns.clear();
    }
    return training;
}

std::optional<std::vector<bool>> findTrainingRows(const JobInput& table, const TrainingSet& training)
{
    if (training.tables.empty())
        return std::nullopt;
    std::vector<bool> found(countRows(table));
    for (const auto& source : training.tables) {
        if (countRows(source) == 0)
            continue;
        const auto search = searchIn(source, table, training.modelColumns);
        if (!search)
            return std::nullopt;
        for (std::size_t row = 0; row < found.size(); ++row)
            found[row] = found[row] || search->seen.at(search->wanted[row]);
    }
    return found;
}

} // namespace trainyard
