#include "support/sandbox.h"

using namespace trainyard;

namespace {

const std::string kClean = "id,name,amount,day,paid\n"
                           "1,Zoë,1234.5,2024-01-31,true\n"
                           "2,Bob,,2024-02-01,false\n"
                           "3,,-0.25,2024-12-25,true\n";

std::string cleanWith(std::initializer_list<std::pair<const char*, const char*>> edits)
{
    std::string text = kClean;
    for (const auto& [from, to] : edits)
        text = replaced(text, from, to);
    return text;
}

void addColumns()
{
    QTest::addColumn<QByteArray>("content");
    QTest::addColumn<QByteArray>("extra");
}

void addRow(const char* name, const std::string& content, const char* extra = "")
{
    QTest::newRow(name) << QByteArray::fromStdString(content) << QByteArray(extra);
}

} // namespace

class ReadingTest : public QObject {
    Q_OBJECT

    Json readFileStep(const std::string& options = {})
    {
        return m_box.runText(
            phrase("steps: {read: {uses: table.read, with: {path: data, %1}}}", options))["steps"]["read"];
    }

    Json read(const std::string& content, const std::string& options = {})
    {
        m_box.write("data", content);
        return readFileStep(options);
    }

    // Equal tables are equal files, so the digest stands for the names, types and values.
    static Json outcomeOf(const Json& step)
    {
        return step["outputs"].empty() ? step["reason"] : step["outputs"]["table"]["digest"];
    }

    Json columnsOf(const std::string& content, const std::string& options = {})
    {
        const Json step = read(content, options);
        return step["outputs"].empty() ? step["reason"] : m_box.table(step["outputs"]["table"]["path"]);
    }

    // `code` fills `book`, an openpyxl workbook whose first sheet, `sheet`, has the clean table.
    Json readWorkbook(const std::string& code, const std::string& options = {})
    {
        const Finished written = m_box.execute("/usr/bin/python3", {"-c", phrase(R"py(
import openpyxl, xlsxwriter, zipfile
from datetime import *
rows = [['id', 'name', 'amount', 'day', 'paid'], [1, 'Zoë', 1234.5, date(2024, 1, 31), True],
        [2, 'Bob', None, date(2024, 2, 1), False], [3, None, -0.25, date(2024, 12, 25), True]]
book = openpyxl.Workbook()
sheet = book.active
for row in rows: sheet.append(row)
%1
book and book.save('data'))py",
                                                                                 code)});
        return written.exitCode == 0 ? readFileStep(options)
                                     : Json{{"reason", written.err}, {"outputs", Json::object()}};
    }

    Sandbox m_box;
    Json m_clean;

private slots:
    void initTestCase()
    {
        CHECK_EQUAL(
            columnsOf(kClean),
            Json::parse(R"({"id": [1, 2, 3], "name": ["Zoë", "Bob", null], "amount": [1234.5, null, -0.25],
            "day": ["2024-01-31", "2024-02-01", "2024-12-25"], "paid": [true, false, true]})"));
        m_clean = outcomeOf(read(kClean));
    }

    void filesAsPeopleSaveThemGiveTheCleanTable_data()
    {
        addColumns();
        addRow("tabs", cleanWith({{",", "\t"}}));
        addRow("pipes", cleanWith({{",", "|"}}));
        addRow("decimal commas", cleanWith({{",", ";"}, {".", ","}}));
        addRow("German thousands", cleanWith({{",", ";"}, {".", ","}, {"1234", "1.234"}}));
        addRow("English thousands", cleanWith({{"1234.5", "\"1,234.5\""}}));
        addRow("byte-order mark and CRLF", "\xEF\xBB\xBF" + cleanWith({{"\n", "\r\n"}}));
        addRow("mixed line ends", cleanWith({{"true\n", "true\r"}, {"false\n", "false\r\n"}}));
        addRow("no last line break", kClean.substr(0, kClean.size() - 1));
        addRow("empty rows", "\n" + cleanWith({{"false\n", "false\n\n,,,,\n  \n"}}) + ",,,,\n");
        addRow("title", "Payments, first quarter\nExported today,,,,\n\n" + kClean);
        addRow("spaces", cleanWith({{",", " , "}}));
        addRow("trailing separator", cleanWith({{"\n", ",\n"}}));
        addRow("margin", "," + cleanWith({{"\n", "\n,"}}));
        addRow("quotes", cleanWith({{"Bob", "\"Bob\""}, {"1234.5", "\"1234.5\""}}));
        addRow("repeated header", cleanWith({{"false\n", "false\nid,name,amount,day,paid\n"}}));
        addRow("n/a", cleanWith({{"Bob,", "Bob,n/a"}, {"3,,", "3,NA,"}}));
        addRow("#DIV/0!", cleanWith({{"Bob,", "Bob,#DIV/0!"}}));
        addRow("dash", cleanWith({{"Bob,", "Bob,-"}}));
        addRow("TRUE", cleanWith({{"true", "TRUE"}, {"false", "False"}}));
        addRow("day first", cleanWith({{"2024-01-31", "31/01/2024"},
                                       {"2024-02-01", "01/02/2024"},
                                       {"2024-12-25", "25/12/2024"}}));
        addRow("month first",
               cleanWith({{"2024-01-31", "1/31/24"}, {"2024-02-01", "2/1/24"}, {"2024-12-25", "12/25/24"}}));
        addRow("other dates", cleanWith({{"2024-01-31", "31.01.2024"},
                                         {"2024-02-01", "1 Feb 2024"},
                                         {"2024-12-25", "\"December 25, 2024\""}}));
        addRow("encoding", cleanWith({{"ë", "\xEB"}}), "encoding: windows-1252");
        addRow("units", cleanWith({{"paid\n", "paid\n,,EUR,,\n"}}), "skip_rows: 1");
        addRow("total", kClean + "Total,,1234.25,,\n", "skip_footer: 1");
        addRow("currency", cleanWith({{"1234.5", "\"$1,234.50\""}, {"-0.25", "-$0.25"}}),
               "types: {AMOUNT: number}");
        addRow("own missing word", cleanWith({{"Bob,", "Bob,unknown"}}), "missing: [unknown]");
        addRow("JSON lines", R"({"id": 1, "name": "Zoë", "amount": 1234.5, "day": "2024-01-31", "paid": true}

{"id": 2, "name": "Bob", "day": "2024-02-01", "paid": false}
{"paid": true, "id": 3, "name": null, "amount": "-0.25", "day": "2024-12-25"}
)");
    }

    void filesAsPeopleSaveThemGiveTheCleanTable()
    {
        QFETCH(QByteArray, content);
        QFETCH(QByteArray, extra);
        // A table also remembers a decimal comma and the like, and is then another file with the same rows.
        const Json step = read(content.toStdString(), extra.toStdString());
        if (outcomeOf(step) != m_clean)
            CHECK_EQUAL(step["outputs"].empty() ? step["reason"]
                                                : m_box.table(step["outputs"]["table"]["path"]),
                        columnsOf(kClean));
    }

    void doubtIsAnErrorThatNamesTheCause_data()
    {
        addColumns();
        std::string lateText = "n\n";
        for (int row = 0; row < 50'000; ++row)
            lateText += toText(row) + "\n";
        addRow("late text", lateText + "many\n", "Row 50002, column 'n': 'many' is not a number");
        addRow("units", cleanWith({{"paid\n", "paid\n,,EUR,,\n"}}), "skip_rows");
        addRow("total", kClean + "Total,,1234.25,,\n", "skip_footer: 1");
        addRow("thousands or fraction", "a;b\n1,234;1\n5,678;2\n", "`decimal: comma`");
        addRow("both decimal marks", "a;b\n1.5;1\n2,5;2\n", "Row 3, column 'a'");
        addRow("day or month", "a,b\n01/02/2024,1\n03/04/2024,2\n", "date_format");
        addRow("no such day", "a,b\n2024-02-28,1\n2024-02-30,2\n",
               "Row 3, column 'a': '2024-02-30' is not a valid date");
        addRow("percent in some rows", "a,b\n5%,1\n6,2\n", "types: {a: number}");
        addRow("the same under an odd name", "a: %,b\n5%,1\n6,2\n", "types: {\"a: %\": number}");
        addRow("too many values", cleanWith({{"Bob", "Bob, Jr."}}), "Row 3 has 6 values");
        addRow("too few values", kClean + "4,Al", "Row 5 has 2 of the header's 5");
        addRow("open quote", cleanWith({{"Bob", "\"Bob"}}), "Row 3 opens a quote");
        addRow("quote that swallows a row", "a,b\n\"x\"y,1\n\"z\",2\n", "Row 2 opens a quote");
        addRow("not UTF-8", cleanWith({{"ë", "\xEB"}}), "Row 2 is not utf-8");
        addRow("no header", "1,2\n3,4\n", "header_row: 0");
        addRow("empty", "", "empty");
        addRow("cut workbook", "PK\x03\x04", "damaged or cut short");
        addRow("old workbook", "\xD0\xCF\x11\xE0", "plain .xlsx or CSV");
        addRow("comment above JSON", "# note\n{\"a\": 1}\n{\"a\": 2}\n", "JSON");
        addRow("broken JSON", "{\"a\": 1}\n{\"a\": \n", "JSON");
    }

    void doubtIsAnErrorThatNamesTheCause()
    {
        QFETCH(QByteArray, content);
        QFETCH(QByteArray, extra);
        const Json step = read(content.toStdString());
        CHECK_EQUAL(step["state"], "failed");
        CHECK_CONTAINS(step["reason"], extra.toStdString());
    }

    void textStaysAsItWasWritten()
    {
        CHECK_EQUAL(
            columnsOf("zip,country,note,note,\"a\"\"b\"\n01234,NA,5\" "
                      "disk,None,\"two\nlines\"\n98765,DE,x,Brick,'); --\n"),
            Json::parse(R"({"zip": ["01234", "98765"], "country": ["NA", "DE"], "note": ["5\" disk", "x"],
                                    "note_2": ["None", "Brick"], "a\"b": ["two\nlines", "'); --"]})"));
    }

    void optionsSettleDoubt()
    {
        CHECK_EQUAL(columnsOf("a;b\n1,234;01/02/2024\n", "decimal: comma, date_format: '%d/%m/%Y'"),
                    {{"a", {1.234}}, {"b", {"2024-02-01"}}});
        CHECK_EQUAL(columnsOf("1,2\n3\n", "header_row: 0, fill_short_rows: true"),
                    {{"column_1", {1, 3}}, {"column_2", {2, nullptr}}});
        CHECK_CONTAINS(columnsOf("a\n1.5\n", "types: {a: integer}"), "not a valid integer");
    }

    void timestampsAreInUtc()
    {
        m_box.environment["TZ"] = "Asia/Tokyo";
        CHECK_EQUAL(columnsOf("t\n2024-01-02 03:04\n2024-01-02T03:04:05+02:00\n")["t"],
                    Json::array({"2024-01-02 03:04:00", "2024-01-02 01:04:05"}));
    }

    void gzipAndParquetAreKnownByContent()
    {
        const Json parquet = read(kClean)["outputs"]["table"]["path"];
        m_box.python("import gzip; text = open('data', 'rb').read(); open('data', "
                     "'wb').write(gzip.compress(text)); print(0)");
        CHECK_EQUAL(outcomeOf(readFileStep()), m_clean);
        CHECK_CONTAINS(outcomeOf(read(readFile(m_box.path("data")).substr(0, 60))), "cut short");
        CHECK_EQUAL(outcomeOf(read(readFile(parquet))), m_clean);
        CHECK_EQUAL(columnsOf(readFile(parquet), "missing: [bob]")["name"],
                    Json::parse(R"(["Zoë", null, null])"));
        CHECK_CONTAINS(outcomeOf(readFileStep("types: {amount: integer}")), "1234.5, which is no integer");
    }

    void workbooksGiveTheCleanTable_data()
    {
        addColumns();
        addRow("plain", "");
        addRow(
            "title, gaps and margin",
            "sheet.insert_rows(3); sheet.insert_rows(1, 2); sheet.insert_cols(1); sheet['A1'] = 'Payments'");
        addRow("1904", "book.epoch = openpyxl.utils.datetime.CALENDAR_MAC_1904");
        addRow(
            "formats",
            "sheet['C2'].number_format = '[Red]#,##0.00 \"days\"'; sheet['D2'].number_format = 'mm-dd-yy'");
        addRow("error", "sheet['C3'] = '#DIV/0!'");
        addRow("numbers as text", "sheet['C2'] = ' 1234.5'");
        addRow(
            "empty and hidden sheets",
            "book.create_sheet('a', 0); b = book.create_sheet('b'); b['A1'] = 1; b.sheet_state = 'hidden'");
        addRow("chosen sheet", "book.create_sheet('notes', 0)['A1'] = 1; sheet.title = 'Q1 & Q2'",
               "sheet: q1 & q2");
        addRow("total", "sheet.append(['Total', None, 1234.25])", "skip_footer: 1");
        addRow("inline text and a formula, from another writer", R"py(
book = xlsxwriter.Workbook('data', {'constant_memory': True, 'default_date_format': 'd mmm yyyy'})
sheet = book.add_worksheet()
for number, row in enumerate(rows):
    sheet.write_row(number, 0, row)
    if number == 1:
        sheet.write_formula(1, 2, '=1234+0.5', None, 1234.5)
        sheet.write_rich_string(1, 1, 'Z', book.add_format({'bold': True}), 'oë')
book = book.close())py");
    }

    void workbooksGiveTheCleanTable()
    {
        QFETCH(QByteArray, content);
        QFETCH(QByteArray, extra);
        CHECK_EQUAL(outcomeOf(readWorkbook(content.toStdString(), extra.toStdString())), m_clean);
    }

    void aWorkbooksCellsKeepTheirMeaning()
    {
        const Json step = readWorkbook(R"py(
sheet.delete_rows(1, 4)
for cells in (['zip', 'share', 'typed', 'big', 'at', 'time', 'took'], [501, 1.234, '1,5', 1e15, datetime(2024, 1, 2, 3, 4, 5), time(9, 30), 1.5]):
    sheet.append(cells)
sheet.cell(sheet.max_row, 7).number_format = '[h]:mm'
sheet.cell(sheet.max_row, 1).number_format = '00000')py");
        CHECK_EQUAL(m_box.table(step["outputs"]["table"]["path"]),
                    Json::parse(R"({"zip": ["00501"], "share": [1.234],
            "typed": [1.5], "big": [1000000000000000], "at": ["2024-01-02 03:04:05"], "time": ["09:30:00"],
            "took": ["36:00:00"]})"));
    }

    void aDoubtfulWorkbookNamesTheCause()
    {
        CHECK_CONTAINS(outcomeOf(readWorkbook("book.create_sheet('2025')['A1'] = 1")), "`sheet: \"2025\"`");
        CHECK_CONTAINS(outcomeOf(readFileStep("sheet: Shet")), "Did you mean 'Sheet'?");
        CHECK_CONTAINS(outcomeOf(readWorkbook("sheet['C3'] = '=1+1'")),
                       "Cell C3 has a formula but no result");
        CHECK_CONTAINS(outcomeOf(readWorkbook("sheet['C3'] = 'ask'")), "Row 3, column 'amount'");
        CHECK_CONTAINS(outcomeOf(readWorkbook("sheet['C3'] = '3.000'")), "`decimal: comma`");
        CHECK_CONTAINS(outcomeOf(readWorkbook("sheet['XFD2'] = 1")), "past the limit");
        CHECK_CONTAINS(outcomeOf(readWorkbook(
                           "book = None\nwith zipfile.ZipFile('data', 'w') as z: z.writestr('a.csv', 'a')")),
                       "not an Excel workbook");
    }

    void sqliteIsReadWithItsWriteAheadLog()
    {
        fs::remove(m_box.path("data"));
        // Leaving without closing keeps the rows in the log, as a running application would.
        m_box.python(R"py(
import os, sqlite3
db = sqlite3.connect('data')
db.execute('PRAGMA journal_mode = WAL')
db.execute('CREATE TABLE other (x)')
db.execute('CREATE TABLE "pay ments" (id, name, amount, day, paid)')
db.executemany('INSERT INTO "pay ments" VALUES (?, ?, ?, ?, ?)', [(1, 'Zoë', 1234.5, '2024-01-31', 'true'),
    (2, 'Bob', None, '2024-02-01', 'false'), (3, None, -0.25, '2024-12-25', 'true')])
db.commit()
print(0, flush=True)
os._exit(0))py");
        QVERIFY(sizeOrZero(m_box.path("data-wal")) > 0);
        CHECK_EQUAL(outcomeOf(readFileStep("table: pay ments")), m_clean);
        CHECK_CONTAINS(outcomeOf(readFileStep()), "2 tables (other, pay ments)");
        CHECK_CONTAINS(outcomeOf(readFileStep("query: DROP TABLE other")), "one SELECT");
        const Json run = m_box.runText(R"(
params: {who: Bob}
steps: {read: {uses: table.read, with: {path: data, query: 'SELECT id, 0.1 + 0.2 AS sum FROM "pay ments" WHERE name = ${{ params.who }};'}}})");
        CHECK_EQUAL(m_box.table(run["steps"]["read"]["outputs"]["table"]["path"]),
                    {{"id", {2}}, {"sum", {0.1 + 0.2}}});
    }
};

QTEST_GUILESS_MAIN(ReadingTest)
#include "test_reading.moc"
