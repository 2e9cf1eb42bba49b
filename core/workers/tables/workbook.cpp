#include "workers/tables/workbook.h"

#include "workers/tables/sheet_layout.h"
#include "workers/tables/sources.h"

#include <algorithm>

namespace trainyard {
namespace {

constexpr std::uint64_t kMaxSheetBytes = std::uint64_t{4} << 30U;
// These are held in memory.
constexpr std::uint64_t kMaxTextsBytes = std::uint64_t{1} << 30U;
constexpr std::uint64_t kMaxListBytes = std::uint64_t{64} << 20U;

// Of an address such as AB12, from 0.
std::size_t columnOf(std::string_view address)
{
    std::size_t column = 0;
    for (const char letter : address.substr(0, 4)) {
        if (letter >= 'A' && letter <= 'Z')
            column = column * 26 + static_cast<std::size_t>(letter - 'A' + 1);
    }
    return column - 1;
}

// Joins the runs of a text, without the reading aids that Japanese text carries.
class RichText {
public:
    void opened(const XmlElement& element) { m_inAid = m_inAid || element.name == "rPh"; }

    void closed(std::string_view name, const std::string& text, std::string& joined)
    {
        m_inAid = m_inAid && name != "rPh";
        if (name == "t" && !m_inAid)
            joined += replaced(text, "_x000D_", "\r");
    }

private:
    bool m_inAid = false;
};

} // namespace

Workbook::Workbook(const std::string& path) : m_archive(path)
{
    std::map<std::string, std::string, std::less<>> files; // by id, and by type
    m_archive.read("xl/_rels/workbook.xml.rels", kMaxListBytes, {[&](const XmlElement& link) {
                       const std::string target(link["Target"]);
                       const std::string file = target.starts_with('/') ? target.substr(1) : "xl/" + target;
                       files[std::string(link["Id"])] = file;
                       files[std::string(link["Type"].substr(link["Type"].rfind('/') + 1))] = file;
                   }});
    m_archive.read("xl/workbook.xml", kMaxListBytes, {[&](const XmlElement& element) {
                       if (element.name == "sheet")
                           m_sheets.push_back({std::string(element["name"]),
                                               files[std::string(element["id"])],
                                               lowered(element["state"]).ends_with("hidden")});
                       else if (element.name == "workbookPr")
                           m_datesFrom1904 |= element["date1904"] == "1" || element["date1904"] == "true";
                   }});
    if (m_sheets.empty())
        throw badInput("This is a zip archive, but not an Excel workbook. Unpack it, or save the sheet as "
                       ".xlsx or CSV.");
    readSharedTexts(files["sharedStrings"]);
    readFormats(files["styles"]);
}

void Workbook::readSharedTexts(const std::string& file)
{
    RichText rich;
    std::string joined;
    m_archive.read(file, kMaxTextsBytes,
                   {[&](const XmlElement& element) { rich.opened(element); },
                    [&](std::string_view name, const std::string& text) {
                        rich.closed(name, text, joined);
                        if (name == "si")
                            m_sharedTexts.push_back(std::exchange(joined, {}));
                        return true;
                    }});
}

void Workbook::readFormats(const std::string& file)
{
    std::map<std::int64_t, std::string> codes;
    bool ofCells = false;
    m_archive.read(file, kMaxListBytes,
                   {[&](const XmlElement& element) {
                        const std::int64_t id = parseInteger(element["numFmtId"]).value_or(0);
                        ofCells = ofCells || element.name == "cellXfs";
                        if (element.name == "numFmt")
                            codes[id] = element["formatCode"];
                        else if (element.name == "xf" && ofCells)
                            m_formats.emplace_back(id, codes[id]);
                    },
                    [](std::string_view name, const std::string&) { return name != "cellXfs"; }});
}

void Workbook::chooseSheet(const std::string& name)
{
    Strings names;
    std::vector<Sheet> candidates;
    for (const auto& sheet : m_sheets) {
        m_chosen = sheet;
        if (!name.empty() && lowered(trimmed(sheet.name)) == lowered(trimmed(name)))
            return;
        bool listed = !name.empty();
        if (name.empty() && !sheet.hidden)
            forEachRow([&](std::int64_t, Cells) { return !(listed = true); });
        if (listed) {
            names.push_back(sheet.name);
            candidates.push_back(sheet);
        }
    }
    if (!name.empty())
        throw badInput(phrase("The workbook has no sheet '%1'.%2", name, suggestion(name, names)));
    if (candidates.empty())
        throw badInput("The workbook is empty.");
    if (candidates.size() > 1) {
        for (auto& choice : names)
            choice = phrase("`sheet: %1`", jsonText(choice));
        throw badInput(phrase("The workbook has %1 sheets. Set %2.", names.size(), join(names, " or ")));
    }
    m_chosen = candidates.front();
}

std::pair<std::string, CellType> Workbook::contentOf(const StoredCell& cell) const
{
    if (cell.value.empty()) {
        if (cell.hasFormula && cell.type != "str")
            throw badInput(phrase("Cell %1 has a formula but no result. Open the workbook in a spreadsheet "
                                  "program and save it again.",
                                  cell.address));
        return {};
    }
    if (cell.type == "s") {
        const auto index = static_cast<std::size_t>(parseInteger(cell.value).value_or(-1));
        if (index >= m_sharedTexts.size())
            throw badInput(phrase("The workbook is damaged: the text of cell %1 is absent.", cell.address));
        return {m_sharedTexts[index], CellType::String};
    }
    if (cell.type == "b")
        return {cell.value == "1" ? "true" : "false", CellType::Text};
    const auto number = cell.type.empty() || cell.type == "n" ? parseNumber(cell.value) : std::nullopt;
    if (!number)
        return {cell.value, CellType::String};
    const CellFormat format = cell.format < m_formats.size() ? m_formats[cell.format] : CellFormat();
    return {format.text(*number, m_datesFrom1904), format.type()};
}

void Workbook::forEachRow(const RowVisitor& visit) const
{
    std::int64_t number = 0;
    std::size_t nextColumn = 0;
    std::vector<std::pair<std::string, CellType>> row;
    StoredCell cell;
    RichText rich;
    const auto opened = [&](const XmlElement& element) {
        rich.opened(element);
        if (element.name == "row") {
            number = parseInteger(element["r"]).value_or(number + 1);
            nextColumn = 0;
            row.clear();
        } else if (element.name == "c") {
            cell = {std::string(element["r"]), std::string(element["t"]),
                    static_cast<std::size_t>(parseInteger(element["s"]).value_or(0))};
        }
    };
    const auto store = [&] {
        const std::size_t column = cell.address.empty() ? nextColumn : columnOf(cell.address);
        nextColumn = column + 1;
        auto content = contentOf(cell);
        if (trimmed(content.first).empty())
            return;
        if (column >= kMaxColumns)
            throw badInput(phrase("Cell %1 lies past the limit of %2 columns.", cell.address, kMaxColumns));
        row.resize(std::max(row.size(), column + 1));
        row[column] = std::move(content);
    };
    const auto closed = [&](std::string_view name, const std::string& text) {
        rich.closed(name, text, cell.value);
        if (name == "v")
            cell.value = text;
        else if (name == "f")
            cell.hasFormula = true;
        else if (name == "c")
            store();
        if (name != "row" || row.empty())
            return true;
        std::vector<Cell> cells;
        cells.reserve(row.size());
        for (const auto& [content, type] : row)
            cells.push_back({content, type});
        return visit(number, cells);
    };
    if (!m_archive.read(m_chosen.file, kMaxSheetBytes, {opened, closed}))
        throw badInput(phrase("The workbook is damaged: the sheet '%1' is absent.", m_chosen.name));
}

CellSource openWorkbook(const JobInput& file, const WorkerJob& job)
{
    const auto workbook = std::make_shared<Workbook>(file.path);
    workbook->chooseSheet(job.text("sheet"));
    CellSource table = findTable(std::bind_front(&Workbook::forEachRow, workbook), job, true);
    // A number that is stored as text was typed in someone's own notation.
    table.habit = CellSource::Habit::Doubtful;
    return table;
}

} // namespace trainyard
