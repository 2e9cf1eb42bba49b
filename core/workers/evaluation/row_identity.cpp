#include "workers/evaluation/row_identity.h"

#include "model_format/mixing.h"
#include "model_format/words.h"
#include "protocol/table_files.h"
#include "workers/runtimes/images/image_cells.h"
#include "workers/statistics/predictions.h"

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

} // namespace

RowHashes BatchHasher::operator()(const Strings& columns)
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

} // namespace trainyard
