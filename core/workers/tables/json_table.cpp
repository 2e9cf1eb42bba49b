#include "workers/tables/delimited_rows.h"
#include "workers/tables/sources.h"

#include <simdjson.h>

#include <unordered_map>

// JSON lines, a list of objects, and the layouts that pandas and web services write.
namespace trainyard {
namespace {

namespace ondemand = simdjson::ondemand;

constexpr std::size_t kLargestJsonDocument = std::size_t{2} << 30U;

// A value whose parts are not read yet. It points into the text.
struct JsonValue {
    std::string_view key; // inside an object
    std::string_view text;
    CellType type = CellType::Number;

    bool isObject() const { return type == CellType::Text && text.starts_with('{'); }
    bool isList() const { return type == CellType::Text && text.starts_with('['); }
};

// Splits objects and lists into their parts. Those last until its next call.
class JsonSplitter {
public:
    // SIMDJSON_PADDING bytes after the text must be readable.
    void split(std::string_view text, std::vector<JsonValue>& parts)
    {
        parts.clear();
        ondemand::document document =
            m_parser.iterate(text.data(), text.size(), text.size() + simdjson::SIMDJSON_PADDING);
        if (text.starts_with('{')) {
            for (ondemand::field field : document.get_object()) {
                const std::string_view key = field.unescaped_key();
                parts.push_back(valueOf(field.value()));
                parts.back().key = key;
            }
        } else {
            for (ondemand::value item : document.get_array())
                parts.push_back(valueOf(item));
        }
    }

private:
    // By the token's first character, since Python writes NaN and Infinity too.
    static JsonValue valueOf(ondemand::value value)
    {
        const std::string_view token = trimmed(value.raw_json_token());
        if (token.starts_with('"'))
            return {{}, value.get_string(), CellType::String};
        if (token.starts_with('{'))
            return {{}, trimmed(ondemand::object(value.get_object()).raw_json()), CellType::Text};
        if (token.starts_with('['))
            return {{}, trimmed(ondemand::array(value.get_array()).raw_json()), CellType::Text};
        return {{}, token == "null" ? std::string_view() : token};
    }

    ondemand::parser m_parser;
};

using JsonValues = std::vector<JsonValue>;
// Gets a row's number and its values, and returns whether to go on.
using RecordVisitor = std::function<bool(std::int64_t, const JsonValues&)>;

Error notAnObject(std::int64_t row)
{
    return badInput(phrase("Row %1 is not a JSON object.", row));
}

// One JSON value after another, as their text. Only one is in memory at a time.
void forEachDocument(const std::string& path, const std::function<bool(std::string_view)>& visit)
{
    std::string text;
    int depth = 0;
    bool inString = false;
    bool escaped = false;
    bool goesOn = true;
    std::int64_t count = 0;
    forEachPiece(path, [&](std::string_view piece) {
        if (count == 0 && text.empty() && piece.starts_with("\xEF\xBB\xBF"))
            piece.remove_prefix(3);
        for (const char c : piece) {
            if (depth == 0 && c != '{' && c != '[') {
                if (!contains(std::string_view(" \t\r\n"), c))
                    throw notAnObject(count + 1);
                continue;
            }
            text += c;
            if (!std::exchange(escaped, false) && (c == '"' || c == '\\'))
                (c == '"' ? inString : escaped) ^= true;
            depth += inString ? 0 : c == '{' || c == '[' ? 1 : c == '}' || c == ']' ? -1 : 0;
            if (depth > 0)
                continue;
            ++count;
            text.reserve(text.size() + simdjson::SIMDJSON_PADDING);
            if (goesOn = visit(text); !goesOn)
                return false;
            text.clear();
        }
        if (text.size() > kLargestJsonDocument)
            throw badInput("The JSON value has more than 2 GB, which is the limit. Save it as JSON lines.");
        return true;
    });
    if (goesOn && depth > 0)
        throw badInput(phrase("The JSON ends in the middle of row %1.", count + 1));
}

bool areRowNumbers(const JsonValues& parts)
{
    return std::ranges::all_of(parts,
                               [](const JsonValue& part) { return parseInteger(part.key).has_value(); });
}

// The rows of a file that is one JSON value.
class JsonLayout {
public:
    JsonLayout(std::string orient, const RecordVisitor& visit) : m_orient(std::move(orient)), m_visit(visit)
    {
    }

    void visit(std::string_view document)
    {
        m_outer.split(document, m_parts);
        const auto allAre = [&](bool (JsonValue::*test)() const) {
            return m_orient != "records" && !m_parts.empty() && std::ranges::all_of(m_parts, test);
        };
        if (document.starts_with('[')) {
            visitRecords(m_parts);
            return;
        }
        if (const JsonValue *columns = named("columns"), *data = named("data"); columns && data)
            visitLists(*columns, *data);
        else if (const JsonValue* rows = m_orient == "records" ? nullptr : wrappedRows())
            visitWrapped(*rows);
        else if (allAre(&JsonValue::isObject) && !isByColumn())
            visitRecords(m_parts);
        else if (allAre(&JsonValue::isObject) || allAre(&JsonValue::isList))
            visitColumns();
        else
            m_visit(1, m_parts);
    }

private:
    const JsonValue* named(std::string_view key) const
    {
        const auto found = std::ranges::find(m_parts, key, &JsonValue::key);
        return found != m_parts.end() && found->isList() ? &*found : nullptr;
    }

    // As in {"data": [{...}, ...], "count": 2}.
    const JsonValue* wrappedRows() const
    {
        Strings keys;
        for (const auto& part : m_parts) {
            if (part.isList() && trimmed(part.text.substr(1)).starts_with('{'))
                keys.emplace_back(part.key);
        }
        if (keys.size() > 1 && !contains(keys, "data"))
            throw badInput(
                phrase("The JSON has several lists of objects (%1). Save the one with the rows as a file "
                       "of its own, or set `orient: records` if the whole is one row.",
                       join(keys)));
        return keys.empty() ? nullptr : named(keys.size() == 1 ? keys[0] : "data");
    }

    bool isByColumn()
    {
        m_middle.split(m_parts[0].text, m_items);
        if (m_orient.empty() && areRowNumbers(m_parts) == areRowNumbers(m_items) && !areRowNumbers(m_items))
            throw badInput("The JSON is an object of objects, whose keys could name columns or rows. Set "
                           "`orient: columns` or `orient: index`.");
        return m_orient.empty() ? areRowNumbers(m_items) : m_orient == "columns";
    }

    void visitRecords(const JsonValues& records, const JsonValues& names = {})
    {
        for (std::int64_t number = 1; const auto& record : records) {
            if (!record.isObject() && !record.isList())
                throw notAnObject(number);
            m_inner.split(record.text, m_values);
            for (std::size_t place = 0; place < std::min(names.size(), m_values.size()); ++place)
                m_values[place].key = names[place].text;
            if (!m_visit(number++, m_values))
                return;
        }
    }

    void visitWrapped(const JsonValue& rows)
    {
        m_middle.split(rows.text, m_items);
        visitRecords(m_items);
    }

    // pandas' orient="split".
    void visitLists(const JsonValue& columns, const JsonValue& data)
    {
        JsonSplitter splitter;
        JsonValues names;
        splitter.split(columns.text, names);
        m_middle.split(data.text, m_items);
        visitRecords(m_items, names);
    }

    void visitColumns()
    {
        std::vector<JsonSplitter> splitters(m_parts.size());
        std::vector<JsonValues> rows;
        std::unordered_map<std::string_view, std::size_t> places;
        for (std::size_t column = 0; column < m_parts.size(); ++column) {
            const bool isList = m_parts[column].isList();
            splitters[column].split(m_parts[column].text, m_items);
            if (isList && column > 0 && m_items.size() != rows.size())
                throw badInput(phrase(
                    "The JSON list '%1' has %2 values, and the one before it %3. Set `orient: records` "
                    "if the whole is one row.",
                    m_parts[column].key, m_items.size(), rows.size()));
            for (std::size_t item = 0; item < m_items.size(); ++item) {
                const std::size_t row =
                    isList ? item : places.emplace(m_items[item].key, places.size()).first->second;
                rows.resize(std::max(rows.size(), row + 1));
                rows[row].push_back({m_parts[column].key, m_items[item].text, m_items[item].type});
            }
        }
        for (std::int64_t number = 1; const auto& row : rows) {
            if (!m_visit(number++, row))
                return;
        }
    }

    std::string m_orient;
    const RecordVisitor& m_visit;
    JsonSplitter m_outer;
    JsonSplitter m_middle;
    JsonSplitter m_inner;
    JsonValues m_parts;
    JsonValues m_items;
    JsonValues m_values;
};

void forEachRecord(const std::string& path, bool isOneValue, const std::string& orient,
                   const RecordVisitor& visit)
{
    std::int64_t number = 0;
    JsonSplitter splitter;
    JsonValues values;
    try {
        forEachDocument(path, [&](std::string_view document) {
            ++number;
            if (isOneValue) {
                JsonLayout(orient, visit).visit(document);
                return false;
            }
            if (!document.starts_with('{'))
                throw notAnObject(number);
            splitter.split(document, values);
            return visit(number, values);
        });
    } catch (const simdjson::simdjson_error& error) {
        throw badInput(phrase("%1 is not valid JSON. %2", isOneValue ? "The file" : phrase("Row %1", number),
                              error.what()));
    }
}

} // namespace

CellSource openJson(const JobInput& file, const WorkerJob& job)
{
    int documents = 0;
    forEachDocument(file.path, [&](std::string_view) { return ++documents < 2; });
    const auto records = std::bind_front(forEachRecord, file.path, documents == 1, job.text("orient"));

    // The values of a list are named by their places.
    const auto keyOf = [](const JsonValues& values, std::size_t place) {
        return values[place].key.data() ? std::string(values[place].key) : phrase("column_%1", place + 1);
    };
    Strings keys;
    std::unordered_map<std::string, std::size_t> places;
    records([&](std::int64_t, const JsonValues& values) {
        for (std::size_t place = 0; place < values.size(); ++place) {
            if ((place >= keys.size() || keys[place] != values[place].key) &&
                places.emplace(keyOf(values, place), keys.size()).second)
                keys.push_back(keyOf(values, place));
        }
        return keys.size() <= kMaxColumns;
    });
    if (keys.empty() || keys.size() > kMaxColumns)
        throw badInput(phrase("The objects must have between 1 and %1 different keys.", kMaxColumns));

    return {.names = uniqueColumnNames(keys), .forEachRow = [=](const RowVisitor& visit) {
                std::vector<Cell> cells;
                records([&](std::int64_t number, const JsonValues& values) {
                    cells.assign(keys.size(), {});
                    for (std::size_t place = 0; place < values.size(); ++place) {
                        const bool inPlace = place < keys.size() && keys[place] == values[place].key;
                        cells[inPlace ? place : places.at(keyOf(values, place))] = {values[place].text,
                                                                                    values[place].type};
                    }
                    return visit(number, cells);
                });
            }};
}

} // namespace trainyard
