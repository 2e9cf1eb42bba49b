#include "workers/tables/typed_table.h"

#include "model_format/categories.h"
#include "model_format/words.h"
#include "workers/tables/chunk_writer.h"
#include "workers/tables/notation_choice.h"

#include <cmath>
#include <ranges>

namespace trainyard {
namespace {

// All that converting the cells depends on.
struct ConversionPlan {
    std::vector<ColumnType> types;
    std::vector<bool> countries;
    std::vector<std::vector<Notation>> notations; // by file and column

    bool operator==(const ConversionPlan&) const = default;
};

std::optional<double> numberOf(const ScannedCell& scanned, const Notation& notation)
{
    if (scanned.kind == ValueKind::Boolean)
        return isWord(scanned.text, "true") ? 1 : 0;
    if (scanned.kind != ValueKind::Number || (scanned.number.percent && notation.percent == Percent::Unknown))
        return std::nullopt;
    const bool inPoints = scanned.cell.type == CellType::Percent && notation.percent == Percent::Points;
    return scanned.number.under(notation) * (inPoints ? 100 : 1);
}

std::optional<std::int64_t> integerOf(const ScannedCell& scanned, const Notation& notation)
{
    if (scanned.kind != ValueKind::Number)
        return std::nullopt;
    if (scanned.number.form == WrittenNumber::Form::Integer)
        return scanned.number.whole;
    if (scanned.number.form == WrittenNumber::Form::Code)
        return parseInteger(scanned.text);
    const double value = numberOf(scanned, notation).value_or(NAN);
    return value == std::floor(value) && std::abs(value) < 0x1p63
               ? std::optional(static_cast<std::int64_t>(value))
               : std::nullopt;
}

std::optional<std::int64_t> timeOf(const ScannedCell& scanned, const Notation& notation)
{
    if (scanned.kind == ValueKind::Number)
        return timeOfEpochNumber(scanned.number.value);
    return scanned.kind == ValueKind::Date ? scanned.date.under(notation) : std::nullopt;
}

// Returns whether the value fits the type.
bool convertValue(const ScannedCell& scanned, ColumnType type, const Notation& notation,
                  const ColumnChunk& column, std::size_t row)
{
    const auto put = [&](const auto& value) {
        if (value)
            column.set(row, *value);
        return value.has_value();
    };
    switch (type) {
    case ColumnType::Integer:
        return put(integerOf(scanned, notation));
    case ColumnType::Number:
        return put(numberOf(scanned, notation));
    case ColumnType::Boolean:
        return put(truthOf(scanned.text));
    case ColumnType::Timestamp:
        return put(timeOf(scanned, notation));
    default:
        const auto time = timeOf(scanned, notation);
        if (time)
            column.set(row,
                       static_cast<std::int32_t>(*time / kMicrosInDay - (*time % kMicrosInDay < 0 ? 1 : 0)));
        return time.has_value();
    }
}

class TableTyper {
public:
    TableTyper(const std::vector<CellSource>& files, const ReadingOptions& options, const Json& earlier)
        : m_files(files),
          m_earlier(earlier),
          m_names(files.front().names),
          m_requests(options.requestsFor(m_names))
    {
        for (const auto& request : m_requests) {
            Notation& scanning = m_scanning.emplace_back(request.chosen);
            const Feature* learned = request.learned;
            m_categories.emplace_back(learned ? learned->categories : Strings());
            if (learned && !scanning.missing)
                scanning.missing = learned->notation.missing;
            // A file may show by itself that its day and month stand the other way round.
            if (learned && scanning.dateFormat.empty())
                m_laterFormats.push_back(learned->notation.dateFormat);
            else
                m_laterFormats.emplace_back();
        }
    }

    // A large file is converted as its first rows suggest while the rest is profiled. That nearly always
    // holds, and saves reading it twice.
    TypedRows write(Duck& duck, const std::string& path)
    {
        constexpr std::int64_t kSampledCells = 500'000;
        const bool whole = profile(m_files.size() == 1 ? kSampledCells / std::ssize(m_names) + 1 : INT64_MAX);
        ConversionPlan plan = makePlan(whole);
        convert(duck, plan, path, !whole);
        if (!whole) {
            endFile(0, true);
            if (ConversionPlan settled = makePlan(true); settled != plan)
                convert(duck, plan = std::move(settled), path, false);
        }
        for (std::size_t column = 0; column < m_names.size(); ++column) {
            if (m_misfits[column])
                throw misfitError(column, plan.types[column]);
            m_profiles[column].logDecisions(plan.types[column], m_requests[column]);
        }
        return {m_rows,
                sharedNotations(plan),
                {{"profiles", m_profiles},
                 {"types", {plan.types, plan.countries}},
                 {"notations", notationsSeen(plan)}}};
    }

private:
    void startOver()
    {
        m_profiles = std::vector<ColumnProfile>(m_names.begin(), m_names.end());
        for (std::size_t column = 0; !m_earlier.is_null() && column < m_names.size(); ++column)
            m_earlier.at("profiles").at(column).get_to(m_profiles[column]);
        m_evidence.assign(m_names.size(), {});
        m_choices.clear();
    }

    const ScannedCell& scan(std::size_t column, const Cell& cell)
    {
        const ColumnRequest& request = m_requests[column];
        m_scanned.scan(cell, m_scanning[column], request.type);
        if (const std::string& format = m_laterFormats[column];
            !format.empty() && (m_scanned.kind == ValueKind::Text || m_scanned.kind == ValueKind::Number ||
                                (m_scanned.kind == ValueKind::Date && !m_scanned.date.eitherOrder))) {
            if (const auto date = scanDate(m_scanned.text, format))
                std::tie(m_scanned.kind, m_scanned.date) = std::pair(ValueKind::Date, *date);
        }
        return m_scanned;
    }

    void note(std::size_t column, const ScannedCell& scanned, const CellPlace& at)
    {
        m_profiles[column].add(scanned, at);
        m_evidence[column].add(scanned, at);
        m_lastRow = at.row;
    }

    void endFile(std::size_t file, bool whole)
    {
        if (whole)
            aboutFile(m_files[file].label, [&] { refuseTotalRow(m_files[file], m_lastRow, m_evidence); });
        m_choices.push_back(chooseNotations(m_files[file], m_names, m_requests, m_evidence));
        m_evidence.assign(m_names.size(), {});
    }

    void readFile(std::size_t file, const RowVisitor& visit) const
    {
        aboutFile(m_files[file].label, [&] { m_files[file].forEachRow(visit); });
    }

    // Returns whether that was all the rows.
    bool profile(std::int64_t mostRows)
    {
        startOver();
        for (std::size_t file = 0; file < m_files.size(); ++file) {
            readFile(file, [&](std::int64_t number, Cells cells) {
                for (std::size_t column = 0; column < cells.size(); ++column)
                    note(column, scan(column, cells[column]), {&m_files[file], number});
                return --mostRows > 0;
            });
            endFile(file, mostRows > 0);
        }
        return mostRows > 0;
    }

    // Only a plan from all the rows refuses what is in doubt.
    ConversionPlan makePlan(bool fromAll) const
    {
        ConversionPlan plan{.notations = std::vector<std::vector<Notation>>(m_choices.size())};
        std::map<std::size_t, Error> doubts; // by file
        for (std::size_t column = 0; column < m_names.size(); ++column) {
            const ColumnRequest& request = m_requests[column];
            ColumnType type = ColumnType::Text;
            try {
                type = request.type ? *request.type : m_profiles[column].inferType();
            } catch (const Error&) {
                if (fromAll)
                    throw;
            }
            plan.types.push_back(type);
            plan.countries.push_back(m_profiles[column].holdsCountries(request));
            for (std::size_t file = 0; file < m_choices.size(); ++file) {
                const NotationChoice& choice = m_choices[file][column];
                plan.notations[file].push_back(notationFor(type, choice.notation));
                if (const auto& doubt = isNumber(type) ? choice.numberDoubt : choice.dateDoubt;
                    doubt && (isNumber(type) || isTime(type)))
                    doubts.emplace(file, *doubt);
            }
        }
        if (const auto faults = std::views::values(doubts); fromAll && !doubts.empty())
            throw BadFiles({faults.begin(), faults.end()});
        return plan;
    }

    static bool isNumber(ColumnType type)
    {
        return type == ColumnType::Integer || type == ColumnType::Number;
    }
    static bool isTime(ColumnType type) { return type == ColumnType::Date || type == ColumnType::Timestamp; }

    static Notation notationFor(ColumnType type, const Notation& all)
    {
        if (isTime(type))
            return {{}, {}, all.order, all.firstYear, all.dateFormat, all.missing};
        return isNumber(type)
                   ? Notation{.decimal = all.decimal, .percent = all.percent, .missing = all.missing}
                   : Notation{.missing = all.missing};
    }

    // Each has a file's notations by column.
    std::set<Json> notationsSeen(const ConversionPlan& plan) const
    {
        std::set<Json> seen =
            m_earlier.is_null() ? std::set<Json>() : m_earlier.at("notations").get<std::set<Json>>();
        for (const auto& ofFile : plan.notations) {
            Json own = Json::array();
            std::ranges::transform(ofFile, std::back_inserter(own), &Notation::toJson);
            seen.insert(std::move(own));
        }
        return seen;
    }

    // What all the files agree on.
    Notations sharedNotations(const ConversionPlan& plan) const
    {
        const std::set<Json> seen = notationsSeen(plan);
        Notations shared;
        for (std::size_t column = 0; column < m_names.size(); ++column) {
            Json agreed = Json::object();
            std::set<std::string> disputed;
            for (const Json& ofFile : seen) {
                for (const auto& [key, value] : ofFile[column].items()) {
                    if (*agreed.emplace(key, value).first != value)
                        disputed.insert(key);
                }
            }
            for (const auto& key : disputed)
                agreed.erase(key);
            if (!agreed.empty())
                shared[lowered(m_names[column])] = Notation::fromJson(agreed);
        }
        return shared;
    }

    void putText(const ScannedCell& scanned, std::size_t column, bool countries, const ColumnChunk& chunk,
                 std::size_t row) const
    {
        // For a model, training has settled what only looks missing, whatever rows stand beside this one.
        const bool isValue = scanned.kind != ValueKind::Empty &&
                             (scanned.kind != ValueKind::Missing || (countries && scanned.text == "NA") ||
                              m_categories[column].find(scanned.text));
        if (isValue)
            chunk.setText(row, m_requests[column].learned ? scanned.cell.text : scanned.text);
        else
            chunk.setNull(row);
    }

    void convert(Duck& duck, const ConversionPlan& plan, const std::string& path, bool profiles)
    {
        if (profiles)
            startOver();
        m_misfits.assign(m_names.size(), {});
        m_rows.assign(m_files.size(), 0);
        const auto convertBlock = [&](std::size_t file, const RowBlock& block,
                                      const std::vector<ColumnChunk>& chunks) {
            m_rows[file] += static_cast<std::int64_t>(block.rowCount());
            std::size_t row = 0;
            block.forEachRow([&](std::int64_t number, Cells cells) {
                const CellPlace at{&m_files[file], number};
                for (std::size_t column = 0; column < cells.size(); ++column) {
                    const ScannedCell& scanned = scan(column, cells[column]);
                    if (profiles)
                        note(column, scanned, at);
                    if (plan.types[column] == ColumnType::Text) {
                        putText(scanned, column, plan.countries[column], chunks[column], row);
                    } else if (scanned.kind <= ValueKind::Placeholder) {
                        chunks[column].setNull(row);
                    } else if (!convertValue(scanned, plan.types[column], plan.notations[file][column],
                                             chunks[column], row)) {
                        chunks[column].setNull(row);
                        m_misfits[column].add(scanned.text, at);
                    }
                }
                ++row;
                return true;
            });
        };
        writeRows(
            duck,
            {m_names, plan.types, m_files.size(), std::bind_front(&TableTyper::readFile, this), convertBlock},
            path, sharedNotations(plan));
    }

    Error misfitError(std::size_t column, ColumnType type) const
    {
        const Sightings& misfit = m_misfits[column];
        if (const auto number = scanNumber(misfit.value);
            type == ColumnType::Number && number && number->percent) {
            return misfit.error(
                m_names[column],
                phrase("has a percent sign, which the model's training rows had not. Write it as "
                       "they did, or set `types: {%1: number}` to drop the sign.",
                       jsonText(m_names[column])));
        }
        return misfit.error(m_names[column],
                            phrase("is not a valid %1. %2", nameOf(type), m_profiles[column].advice()));
    }

    const std::vector<CellSource>& m_files;
    const Json& m_earlier;
    const Strings& m_names;
    std::vector<ColumnRequest> m_requests;
    std::vector<Notation> m_scanning;
    Strings m_laterFormats;
    std::vector<Categories> m_categories;

    std::vector<ColumnProfile> m_profiles;
    std::vector<NotationEvidence> m_evidence;           // in the file that is being profiled
    std::vector<std::vector<NotationChoice>> m_choices; // by file and column
    std::vector<Sightings> m_misfits;
    std::vector<std::int64_t> m_rows; // by file
    ScannedCell m_scanned;
    std::int64_t m_lastRow = 0;
};

} // namespace

TypedRows writeTyped(Duck& duck, const std::vector<CellSource>& files, const ReadingOptions& options,
                     const std::string& path, const Json& earlierTyping)
{
    if (const std::size_t width = files.front().names.size(); width == 0 || width > kMaxColumns)
        throw badInput(width == 0 ? "The file is empty."
                                  : phrase("The table has %1 columns; the limit is %2.", width, kMaxColumns));
    return TableTyper(files, options, earlierTyping).write(duck, path);
}

void writeAsWritten(Duck& duck, const CellSource& file, const std::string& path)
{
    const auto copy = [](std::size_t, const RowBlock& block, const std::vector<ColumnChunk>& chunks) {
        std::size_t row = 0;
        block.forEachRow([&](std::int64_t, Cells cells) {
            for (std::size_t column = 0; column < cells.size(); ++column) {
                const std::string_view text = trimmed(cells[column].text);
                text.empty() ? chunks[column].setNull(row) : chunks[column].setText(row, text);
            }
            ++row;
            return true;
        });
    };
    writeRows(duck,
              {file.names, std::vector(file.names.size(), ColumnType::Text), 1,
               [&](std::size_t, const RowVisitor& visit) { file.forEachRow(visit); }, copy},
              path, {});
}

void aboutFile(const std::string& label, const std::function<void()>& work)
{
    try {
        work();
    } catch (const Error& error) {
        if (label.empty())
            throw;
        throw Error(error.code(), phrase("%1: %2", label, error.what()));
    }
}

} // namespace trainyard
